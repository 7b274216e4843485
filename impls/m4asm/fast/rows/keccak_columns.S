/* void lb_m4_keccak_columns(const lb_keccak_state states[8], uint16_t *tile, size_t width)
 * Writes the first `width` 16-bit words of each state, transposed: word j of state i goes to
 * tile[8j + i]. `width` is a multiple of 4, from 4 to 84.
 * r0: read. r1: 16 * width bytes, word-aligned, written. Stack: 36 bytes.
 *
 * The last step of undoing the bit interleaving pairs 16-bit words anyway. Here it pairs those of
 * two states, so the transposition is free. */
#include "../../keccak/keccak_halves.inc"
#include "../../keccak/keccak_pending.inc"
#include "lb_m4_asm.inc"

states  .req r0
tile    .req r1
entry   .req r2
stop    .req r3
even0   .req r4
odd0    .req r5
even1   .req r6
odd1    .req r7
first0  .req r8
first1  .req r9
pairs   .req r10
nibbles .req r11
t       .req r12
last    .req lr     /* the offset of the last lane wanted */

    .equ STATE, 200
    .equ LANES, 21
    .equ LANE_CODE, 42 * 4

.macro load_lanes base, at
    ldr.w even0, [\base, #\at]
    ldr.w odd0, [\base, #\at + 4]
    ldr.w even1, [\base, #\at + STATE]
    ldr.w odd1, [\base, #\at + STATE + 4]
.endm

/* Writes one lane of two states, and loads the one before it. */
.macro two_lanes lane, e, o
    .if \lane < LANES
    to_halves even0, odd0, first0, \e, \o
    to_halves even1, odd1, first1, \e, \o
    pkhbt even0, first0, first1, lsl #16
    pkhbt even1, odd0, odd1, lsl #16
    pkhtb first0, first1, first0, asr #16
    str.w even0, [tile, #64 * \lane]
    str.w even1, [tile, #64 * \lane + 16]
    str.w first0, [tile, #64 * \lane + 32]
    pkhtb first1, odd1, odd0, asr #16
    .if \lane
    load_lanes states, (8 * \lane - 8)
    .endif
    str.w first1, [tile, #64 * \lane + 48]
    .endif
.endm

function lb_m4_keccak_columns
    push.w {r4-r11, lr}
    prepare_to_halves
    lsl.w last, r2, #1
    sub.w last, last, #8
    mov.w t, #LANE_CODE / 4
    adr.w stop, 2f + 16 + 1                     /* lane 0 lacks four loads; 1 is for Thumb */
    mls entry, r2, t, stop
    add.w stop, tile, #16
1:  add.w t, states, last
    load_lanes t, 0
    bx entry
    .balign 4
    each_lane two_lanes
2:  add.w tile, tile, #4
    add.w states, states, #2 * STATE
    cmp.w tile, stop
    bne.w 1b
    pop {r4-r11, pc}
end_function lb_m4_keccak_columns
