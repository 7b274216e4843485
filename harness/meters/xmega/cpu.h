/* The processor. */
#ifndef XMEGA_CPU_H
#define XMEGA_CPU_H

#include "decode.h"

/* Runs `program` from `chip.pc`. Only fault, program_exit and input_ended end it. */
void cpu_run(void) __attribute__((noreturn));

/* cpu_run calls this, with all of `chip` up to date, before an OP_WATCHED instruction, after an
 * indirect jump, call or return, and every few million cycles. */
void watch(void);

#endif
