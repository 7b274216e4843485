/* The processor. */
#ifndef XMEGA_CPU_H
#define XMEGA_CPU_H

#include "decode.h"

/* Runs `program` from `chip.pc`. Only fault, program_exit and input_ended end it. */
void cpu_run(void) __attribute__((noreturn));

#endif
