/* Callbacks over a buffer that stands for a wire: each byte of it passes once, in order. */
#ifndef WIRE_H
#define WIRE_H

#include <saber/stream.h>

static union {
    volatile uint8_t *out;
    const volatile uint8_t *in;
} wire;

static int send(void *user, const uint8_t *bytes, size_t size) {
    volatile uint8_t *out = wire.out;

    (void)user;
    wire.out += size;
    for (const uint8_t *end = bytes + size; bytes != end;) {
        *out++ = *bytes++;
    }
    return 0;
}

static int receive(void *user, uint8_t *bytes, size_t size) {
    const volatile uint8_t *in = wire.in;

    (void)user;
    wire.in += size;
    for (const uint8_t *end = bytes + size; bytes != end;) {
        *bytes++ = *in++;
    }
    return 0;
}

/* The meter finds the yields by this name. */
static int on_yield(void *user) {
    (void)user;
    return 0;
}

static const saber_io io = {.send = send, .receive = receive, .yield = on_yield};

#endif
