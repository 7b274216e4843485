/* The ways in which a simulation ends. */
#ifndef XMEGA_STOP_H
#define XMEGA_STOP_H

#include <stdint.h>

/* Names the fault at `chip.pc`. */
void fault(const char *kind, const char *format, ...)
    __attribute__((noreturn, cold, format(printf, 2, 3)));

/* The fault of using an I/O register in a way that is not simulated. */
void unsupported_register(uint16_t address) __attribute__((noreturn));

/* The program ended, or its input did. */
void program_exit(uint16_t status) __attribute__((noreturn));
void input_ended(void) __attribute__((noreturn));

#endif
