/* The device protocol on standard input and output, served by the simulated coprocessor through
 * its driver and its bus port. The argument is the device's name. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "coprocessor.h"
#include "saber_hw_port.h"

static void stop_reading(int number) {
    (void)number;
    close(STDIN_FILENO);
}

static void write_byte(uint8_t byte) {
    if (putchar(byte) == EOF || (byte == '\n' && fflush(stdout) == EOF)) {
        _Exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    /* Each run has another initial state, unless SEED asks for the same again. */
    const char *given = getenv("SEED");
    long seed = given ? strtol(given, NULL, 10) : 0;

    if (seed < 1 || seed > INT32_MAX) {
        seed = (long)(time(NULL) % INT32_MAX) + 1;
    }
    (void)fprintf(stderr, "SEED=%ld\n", seed);

    saber_hw_ctx ctx = {.read = sim_read, .write = sim_write, .bus = sim_open((int)seed)};
    port_device device = {.name = argv[argc - 1], .read = getchar, .write = write_byte};

    saber_hw_attach(&device, &ctx);
    if (getenv("WAVES")) { /* whose file is whole only after sim_close */
        (void)signal(SIGINT, stop_reading);
    }
    port_serve(&device);
    sim_close(ctx.bus);
    return EXIT_SUCCESS;
}
