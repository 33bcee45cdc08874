/* The callbacks of saber/stream.h over buffers. streamed.py drives them. */
#include "saber/stream.h"

typedef struct {
    uint8_t *wire;
    const uint8_t *key;
    size_t failing_call; /* counted from 1 */
    size_t calls, moved, largest;
    size_t dirt; /* all that the buffers to fill held, or-ed together */
} port;

static int fails(port *self, size_t size) {
    self->largest = size > self->largest ? size : self->largest;
    return ++self->calls == self->failing_call ? -256 : 0; /* which a byte would lose */
}

/* A failure comes after the bytes, so that the library has them to wipe. */
static int fill(port *self, uint8_t *out, const volatile uint8_t *in, size_t size) {
    for (size_t i = 0; i < size; i++) {
        self->dirt |= out[i];
        out[i] = in[i];
    }
    return fails(self, size);
}

int port_send(void *user, const uint8_t *bytes, size_t size) {
    port *const self = user;

    for (size_t i = 0; i < size; i++) {
        self->wire[self->moved++] = bytes[i];
    }
    return fails(self, size);
}

int port_receive(void *user, uint8_t *bytes, size_t size) {
    port *const self = user;

    self->moved += size;
    return fill(self, bytes, self->wire + self->moved - size, size);
}

int port_read_key(void *user, size_t offset, uint8_t *bytes, size_t size) {
    return fill(user, bytes, ((port *)user)->key + offset, size);
}

int port_yield(void *user) {
    return fails(user, 0);
}

/* For saber/yield.h. */
void port_count(void *user) {
    ++*(size_t *)user;
}
