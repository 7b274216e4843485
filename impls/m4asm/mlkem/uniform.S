/* int16_t *lb_m4_mlkem_uniform(int16_t *next, const int16_t *end, const lb_keccak_state *state)
 * r0: written, up to 30 bytes past r1. r2: 168 bytes, read. Stack: 36 bytes.
 *
 * SampleNTT's loop, on public data. Three lanes have 16 candidates. */
#include "lanes.inc"

next      .req r0
end       .req r1
state     .req r2
q         .req r3
even      .req r4
odd       .req r5
low       .req r6
high      .req r7
carried   .req r8
pairs     .req r9
nibbles   .req r10
rotations .req r11
state_end .req lr
t         .req r12

/* The IT folds into the 16-bit comparison, and together they keep the code word-aligned. */
.macro offer
    cmp t, q
    it lo
    strhlo t, [next], #2
.endm

/* Offers the 12 bits at each of these places in a word. */
.macro offer_within word, places:vararg
    .irp place, \places
    ubfx t, \word, #\place, #12
    offer
    .endr
.endm

/* Offers the top `count` bits of `first`, and the rest from the bottom of `second`. */
.macro offer_across first, count, second
    lsr.w t, \first, #32 - \count
    bfi t, \second, #\count, #12 - \count
    offer
.endm

.macro load_pending lane, e, o
    ldr.w even, [state, #8 * \lane]
    ldr.w odd, [state, #8 * \lane + 4]
    to_halves even, odd, t, \e, \o
.endm

/* (low, upper) = the lane. */
.macro load_plain lane, upper
#if LB_M4_ROLLED
    load_rotated even, odd, low, t
    to_halves even, odd, t, 0, 0
#else
    with_lane \lane, load_pending
#endif
    pkhbt low, t, odd, lsl #16
    pkhtb \upper, odd, t, asr #16
.endm

.macro three_lanes first
    load_plain \first, carried
    offer_within low, 0, 12
    offer_across low, 8, carried
    offer_within carried, 4, 16
    load_plain (\first+1), high
    offer_across carried, 4, low
    offer_within low, 8, 20
    offer_within high, 0, 12
    load_plain (\first+2), carried
    offer_across high, 8, low
    offer_within low, 4, 16
    offer_across low, 4, carried
    offer_within carried, 8, 20
    cmp.w next, end
    bhs.w 2f
.endm

#if LB_M4_ROLLED
    .section .rodata.uniform_rotations, "a", %progbits
    rotation_table
.Lrotations_end:
#endif

function lb_m4_mlkem_uniform
    push.w {r4-r11, lr}
    prepare_to_halves
    movw q, #Q
#if LB_M4_ROLLED
    address rotations, .Lrotations_end
    add.w state_end, state, #168
1:  three_lanes 0
    cmp.w state, state_end
    bne.w 1b
#else
    .irp first, 0, 3, 6, 9, 12, 15, 18
    three_lanes \first
    .endr
#endif
2:  pop.w {r4-r11, pc}
end_function lb_m4_mlkem_uniform
