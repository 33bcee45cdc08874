/* The test port: the line protocol of docs/boards.md, for any device that can move a byte.
 * It carries secret keys in the clear, so it belongs in no product. */
#ifndef PORT_H
#define PORT_H

#include <saber/saber.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *error; /* a short phrase, or null on success */
    uint32_t cycles;   /* a true count, or 0 if the device has none */
} port_result;

/* Each buffer has the exact size that the set gives it, and is aligned to a word. */
typedef struct {
    const char *name; /* one word */

    int (*read)(void); /* waits for a byte; negative at the end of input, as getchar */
    void (*write)(uint8_t byte);

    const saber_set *(*set_by_index)(size_t index); /* null past the last set that is served */
    port_result (*keygen)(const saber_set *set, uint8_t *pk, uint8_t *sk, const uint8_t *coins);
    port_result (*encaps)(const saber_set *set, uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                          const uint8_t *coins);
    port_result (*decaps)(const saber_set *set, uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
} port_device;

/* Says `ready`, then answers each line, until `quit` or the end of input. Every reply ends in its
 * only LF, where a buffered device should flush. Not re-entrant: the fields have a static buffer.
 */
void port_serve(const port_device *device);

#ifdef __cplusplus
}
#endif

#endif
