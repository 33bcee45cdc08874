/* Declarations that compile only while a released name keeps its type. */
#ifndef RELEASED_H
#define RELEASED_H

#include <stddef.h>
#include <stdint.h>

typedef const uint8_t *in;
typedef uint8_t *out;

/* The pointer also makes the linker look for the function. */
#define FUNCTION(result, name, ...)                                                 \
    _Static_assert(_Generic(name, result(*)(__VA_ARGS__) : 1, default : 0), #name); \
    result (*const released_##name)(__VA_ARGS__) = name

#define SAME_FIELD(type, field)                                                              \
    _Static_assert(offsetof(type, field) == offsetof(released_ctx, field) &&                 \
                       __builtin_types_compatible_p(__typeof__(((type *)0)->field),          \
                                                    __typeof__(((released_ctx *)0)->field)), \
                   #field)

#endif
