/* What the Cortex-M4 assembly of FrodoKEM shares.
 *
 * Hot loops use only 32-bit instructions, word-aligned, and group their loads: a group of N takes
 * N + 1 cycles, and one store straight after it is free. */
    .syntax unified
    .thumb
    .fpu fpv4-sp-d16

.macro function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm

.macro end_function name
    .ltorg
    .size \name, . - \name
.endm

.macro release names:vararg
    .irp name, \names
    .unreq \name
    .endr
.endm
