"""What Eva analyses. KERNELS and SCHEME together prove the calls; WHOLE has some in one piece."""

from dataclasses import replace

from proofs.undefined.eva import NO_END, Case

SETS = ("lightsaber", "saber", "firesaber")
PROFILES = ("fast", "small", "tiny")


def _in(folder: str, names: str) -> tuple[str, ...]:
    return tuple(f"{folder}/{name}.c" for name in names.split())


def _here(names: str) -> tuple[str, ...]:
    return _in("proofs/undefined", names)


def _checks(names: str) -> tuple[str, ...]:
    return tuple(f"check_{name}" for name in names.split())


BARRETT = _here("barrett") + _in("src/mul", "generated/barrett_constants")
BARRETT_LEMMAS = ("times", "shrink", "spread_public")


def _multiplier(name: str, sources: tuple[str, ...], lemmas: tuple[str, ...] = ()) -> Case:
    sources += _here("multiplier schoolbook") + _in("src", "bytes")
    return Case(_checks("multiplier"), sources, (f"MULTIPLIER=saber_mul_{name}",), lemmas)


def _with_valid_secret(case: Case) -> Case:
    waivers = {
        "proofs/undefined/barrett.c: function nibble_of_chunk: postcondition 'valid_secret' got"
        " status unknown.": "A sampled nibble is the difference of two counts of at most five bits,"
        " and `saber_load_secret` zeroes a word with a larger one. SABER_DEBUG asserts it. An"
        " interval cannot describe the nibbles of a word.",
    }
    return replace(case, macros=(*case.macros, "VALID_SECRET"), waivers=waivers)


SCHOOLBOOK = _multiplier("schoolbook", (), ("sweep_portable",))
KERNELS = {
    "keccak": Case(_checks("keccak"), _here("kernels") + _in("src", "sym/keccak")),
    "bytes": Case(_checks("loops"), _here("bytes")),
    "codecs": Case(
        _checks("codecs"),
        _here("kernels") + _in("src", "codec"),
        waivers={
            "proofs/undefined/kernels.c: function is_centred: precondition 'centred' got status"
            " unknown.": "A field ends with an arithmetic shift by 32 - width, so it is in range."
            " An interval cannot follow it through uint16_t, where it wraps.",
        },
    ),
    "barrett-reductions": Case(
        _checks("reductions"),
        BARRETT,
        waivers={
            "proofs/undefined/barrett.c: function times: postcondition 'near_its_residue' got"
            " status unknown.": "With e = twiddle[0] Q - w 2^32, which the precondition puts in"
            " [0, Q), the result is Q frac(x twiddle[0] / 2^32) - x e / 2^32; and Q < 2^32 / 128."
            " An interval cannot follow the products that wrap on the way.",
        },
    ),
    "barrett-first-pass": Case(_checks("first_pass"), BARRETT, by_contract=("shrink",)),
    "barrett": _multiplier("barrett", BARRETT, BARRETT_LEMMAS),
    "barrett-rows": _with_valid_secret(_multiplier("barrett_rows", BARRETT, BARRETT_LEMMAS)),
    "barrett-columns": _multiplier("barrett_columns", BARRETT, BARRETT_LEMMAS),
    "lanewise-steps": Case(_checks("steps"), _here("lanewise")),
    "lanewise": _multiplier("lanewise", _here("lanewise"), ("run_layer", "add_products")),
    "schoolbook-block": Case(_checks("block_product"), _here("schoolbook")),
    "schoolbook-sweeps": Case(_checks("sweeps"), _here("schoolbook"), by_contract=("apply8",)),
    "schoolbook": replace(SCHOOLBOOK, macros=(*SCHOOLBOOK.macros, "DEFINED_SCRATCH")),
    "schoolbook-undefined-scratch": replace(
        SCHOOLBOOK,
        waivers={
            "src/mul/schoolbook.c: accessing uninitialized left-value. assert"
            r" \initialized(at + STEP);": "`slide` moves the window before it is full, and loads a"
            " word past the last field. No result depends on those bytes, and their types have no"
            " trap representation, so C11 gives them an unspecified value.",
            NO_END: "Eva stops at that alarm. The case above goes on, with any bytes there.",
        },
    ),
}


PLAIN_SOURCES = (
    *_here("calls schoolbook stand_ins"),
    *BARRETT,
    *_in("src", "source sym/hash sym/sponge"),
    *_in("src/kem", "api call expand kem keys pke rounding secret_key sink"),
    *_in("src/kem/generated", "profiles sets"),
)
BULK = _in("src/kem", "bulk prepared")
STREAM = _in("src/stream", "api digest io kem products seed")


def _calls(
    checks: str, set_name: str, profile: str, more: tuple[str, ...] = (), *, any_copy: bool = False
) -> Case:
    """With `any_copy` the loops of bytes.c have no contracts, which limit their sizes."""
    loops = () if any_copy else ("saber_copy", "saber_difference")
    return Case(
        _checks(checks),
        PLAIN_SOURCES + more + (_here("bytes") if loops else _in("src", "bytes")),
        (f"SET={set_name}", f"PROFILE=portable_{profile}"),
        ("align_to_lane", *loops),
        copying_undefined=("switch_stream",),
    )


def _other_calls(set_name: str, profile: str) -> dict[str, Case]:
    return {
        f"prepared-{set_name}": _calls("prepared", set_name, profile, BULK),
        f"expanded-{set_name}": _calls("expanded", set_name, profile, BULK, any_copy=True),
        f"streams-{set_name}": _calls("streams", set_name, "tiny", STREAM),
        f"seeds-{set_name}": _calls("seeds", set_name, "tiny", STREAM, any_copy=True),
    }


def _whole(operation: str, profile: str) -> Case:
    case = _calls(operation, "lightsaber", profile, _in("src", "codec sym/keccak"), any_copy=True)
    if profile == "small":
        case = _with_valid_secret(case)
    return replace(
        case,
        macros=(*case.macros, "WHOLE", *["DEFINED_SCRATCH"] * (profile == "tiny")),
        by_contract=(*case.by_contract, *BARRETT_LEMMAS, "apply8"),
    )


SCHEME = {
    **{
        f"{set_name}-{profile}": _calls(
            "keygen skewed_keygen encaps decaps" + " secret_key" * (profile == "tiny"),
            set_name,
            profile,
        )
        for set_name in SETS
        for profile in PROFILES
    },
    "undefined-position": replace(
        _calls("keygen", "lightsaber", "fast"),
        copying_undefined=(),
        waivers={
            "src/kem/schedule.c: accessing uninitialized left-value. assert"
            r" \initialized(&schedule->matrix_position);": "The first `switch_stream` copies this"
            " byte before it is set. C11 allows that of an unsigned char whose address is taken.",
            NO_END: "Eva stops at that alarm. The other cases allow the copy, but no use of it.",
        },
    ),
    **_other_calls("lightsaber", "small"),
    "batches": _calls("batches_of_two", "lightsaber", "fast", BULK),
    "refusals": _calls("refusals", "lightsaber", "tiny", STREAM),
}
CASES = KERNELS | SCHEME

WHOLE = {
    f"whole-{operation}-{profile}": _whole(operation, profile)
    for operation in ("keygen", "encaps", "decaps")
    for profile in PROFILES
}
SLOW_CASES = {
    **WHOLE,
    **_other_calls("saber", "fast"),
    **_other_calls("firesaber", "tiny"),
    **{f"{name}-lp64": replace(case, machine="gcc_x86_64") for name, case in CASES.items()},
}

# What no case reaches, and its patterns of "file:function".
NOT_ANALYSED = {
    "the masked calls": ["src/masked/*", "src/mul/barrett.c:*_share*", "src/bytes.h:saber_trade"],
    "the other profiles": ["src/mul/papers/*", "src/mul/nussbaumer.*", "src/mul/shift_add.c:*"],
    "kernels for particular cores": [
        "src/sym/interleaved.c:*",
        "src/sym/keccak_in_place.c:*",
        "src/mul/schoolbook.c:multiply_on_stack",
    ],
    "the Saber+ sets": [
        "src/kem/call.h:saber_carry_of",
        "src/kem/expand.c:saber_read_paired_matrix",
        "src/kem/expand.c:saber_read_indexed_matrix",
        "src/kem/expand.h:saber_gap_before",
        "src/kem/expand.h:saber_indexed_suffix",
        "src/sym/sponge.c:saber_shake_start",
    ],
    "the uSaber and 90s sets": [
        "src/kem/usaber.c:*",
        "src/sym/*aes*",
        "src/sym/sha2.c:*",
        "src/sym/nineties.c:*",
        "src/bytes.h:saber_swap32",
    ],
    "profiles copied byte by byte, where Eva loses their pointers": [
        "src/kem/yield.c:*",
        "src/sym/own_keccak.c:*",
        "src/bytes.h:saber_copy_struct",
    ],
    "calls outside the KEM, whose lengths have no bound": ["src/sym/sha3.c:*", "src/kem/names.c:*"],
    "the stack, which lies outside C": ["src/stack.c:*"],
    "an address's low bits, which Eva does not know": ["src/kem/schedule.c:align_to_lane"],
}
