/* The test port of firmware/port.h, served by a coprocessor through its driver. */
#ifndef SABER_HW_PORT_H
#define SABER_HW_PORT_H

#include "port.h"
#include "saber_hw.h"

/* Fills in the device's sets and operations. They use this context, whose level they change. */
void saber_hw_attach(port_device *device, saber_hw_ctx *ctx);

/* Makes each count that of the driver's whole call on this counter, in place of the core's own. */
void saber_hw_count_calls(uint32_t (*cycles)(void));

#endif
