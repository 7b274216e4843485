/* The data space beyond plain SRAM, and the faults of a wrong address. `chip` is up to date when
 * these are called, and a write may change its SP, SREG and RAMP registers. */
#ifndef XMEGA_BUS_H
#define XMEGA_BUS_H

#include "chip.h"

/* `ramp` is the I/O address of the register that extends the pointer to 24 bits, or 0. */
uint8_t bus_read(uint16_t address, uint8_t ramp);
void bus_write(uint16_t address, uint8_t ramp, uint8_t value);

/* How much of SRAM the processor may reach without the bus: none while a RAMP register is set. */
static inline unsigned direct_sram_bytes(void) {
    bool extended = chip.data[RAMPD] | chip.data[RAMPX] | chip.data[RAMPY] | chip.data[RAMPZ];
    return extended ? 0 : SRAM_BYTES;
}

/* Faults unless a stack whose pointer is `sp` lies within its limits. */
void check_stack(uint16_t sp);

/* `elpm`. */
uint8_t read_far_flash(bool advance);

#endif
