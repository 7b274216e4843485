/* What this folder's assembly shares. The ABI is avr-gcc's: arguments from r25 downwards, r1 zero,
 * and r2-r17, r28 and r29 kept. */
#include <avr/io.h>

/* As numbers, so that macros can name the register after one. */
#undef XL
#undef YL
#undef ZL
#define XL 26
#define YL 28
#define ZL 30

.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm

/* 18 bytes of stack. */
.macro push_callee_saved
.irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push \n
.endr
.endm

.macro pop_callee_saved
.irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop \n
.endr
.endm

/* Adds a constant to the pair of registers from `low`, which is r16 or above. */
.macro add_constant low, amount
.if (\amount) != 0
    subi \low, lo8(-(\amount))
    sbci \low + 1, hi8(-(\amount))
.endif
.endm

/* sum += entry * small, modulo 2^16, in 7 cycles. `small` is signed. It and `low`, the entry's low
 * byte, are in r16-r23; the high byte's product is needed only modulo 2^8, where sign is moot. */
.macro multiply_add sum, low, high, small
    mulsu \small, \low
    add \sum, r0
    adc \sum + 1, r1
    mul \small, \high
    add \sum + 1, r0
.endm

/* An XMEGA holds interrupts off from the write of SPL to that of SPH. */
.macro set_stack_pointer low
    out _SFR_IO_ADDR(SPL), \low
    out _SFR_IO_ADDR(SPH), \low + 1
.endm

/* Clears the engine's memories, modes and flags, whoever used it last. */
.macro reset_engine temp
    ldi \temp, AES_RESET_bm
    sts AES_CTRL, \temp
.endm

.macro wait_for_engine temp
9:  lds \temp, AES_STATUS
    sbrs \temp, AES_SRIF_bp
    rjmp 9b
.endm
