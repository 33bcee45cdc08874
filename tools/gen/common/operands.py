"""The largest operands that any set gives a multiplier. Every bound starts from these."""

PUBLIC_LIMIT = 2**12  # the magnitude of a centred coefficient of A
SECRET_LIMITS = {2: 5, 3: 4, 4: 3}  # that of a coefficient of s, by rank

MAX_RANK, SECRET_LIMIT = max(SECRET_LIMITS), max(SECRET_LIMITS.values())
SECRET_SUM_LIMIT = max(rank * limit for rank, limit in SECRET_LIMITS.items())
