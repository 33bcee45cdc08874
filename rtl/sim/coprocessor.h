/* The simulated coprocessor, seen from its bus port. */
#ifndef SABER_SIM_COPROCESSOR_H
#define SABER_SIM_COPROCESSOR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A core that has just left reset. The seed, from 1 up, decides the state that it had before. */
void *sim_open(int seed);
void sim_close(void *opened);

/* One AXI4-Lite transfer each: the two functions that the driver needs. */
uint32_t sim_read(void *bus, uint32_t offset);
void sim_write(void *bus, uint32_t offset, uint32_t value);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
