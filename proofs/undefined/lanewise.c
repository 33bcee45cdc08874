/* src/mul/lanewise.c, with contracts for its two inner steps, which would else be analysed many
 * times. The case here checks each against its function; others take it for the function. */
#include "mul/generated/lanewise_tables.h"
#include "unknown.h"

/*@ requires layer < 7 && (prime == &lanewise_large || prime == &lanewise_small);
    requires \valid(out + (0 .. 255));
    requires \valid_read(in + (0 .. 255)) && \initialized(in + (0 .. 255));
    requires \separated(out + (0 .. 255), in + (0 .. 255));
    assigns out[0 .. 255], *mark \from \nothing;
    ensures \initialized(out + (0 .. 255)); */
static void run_layer(int16_t *restrict out, const int16_t *restrict in,
                      const lanewise_prime *prime, size_t layer, bool inverse,
                      saber_watermark *mark);

/*@ requires prime == &lanewise_large || prime == &lanewise_small;
    requires \valid(sum + (0 .. 255)) && \initialized(sum + (0 .. 255));
    requires \valid_read(a + (0 .. 255)) && \initialized(a + (0 .. 255));
    requires \valid_read(s + (0 .. 255)) && \initialized(s + (0 .. 255));
    requires \separated(sum + (0 .. 255), a + (0 .. 255), s + (0 .. 255));
    assigns sum[0 .. 255], *mark \from \nothing;
    ensures \initialized(sum + (0 .. 255)); */
static void add_products(int16_t *restrict sum, const int16_t *restrict a,
                         const int16_t *restrict s, const lanewise_prime *prime,
                         saber_watermark *mark);

#include "mul/lanewise.c"

void check_steps(void) {
    saber_watermark mark;

    for (size_t k = 0; k < 2; k++) {
        for (size_t step = 0; step < (size_t)2 * LANEWISE_LAYERS; step++) {
            run_layer(malloc(SABER_COEFS_BYTES), unknown(SABER_COEFS_BYTES), lanewise_primes[k],
                      step / 2, step % 2, &mark);
        }
        add_products(unknown(SABER_COEFS_BYTES), unknown(SABER_COEFS_BYTES),
                     unknown(SABER_COEFS_BYTES), lanewise_primes[k], &mark);
    }
}
