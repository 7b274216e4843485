/* Byte access to the state of keccak_permute.S, whose lanes are each a word of even bits and a word
 * of odd bits, both with a rotation pending (generate_keccak.py). Constant time in the data.
 *
 * Number a lane's bits b5..b0. Interleaved, b0 picks the word and b5..b1 the place in it; plain, b5
 * picks the word. Five exchanges between the two words, of single bits, pairs, nibbles, bytes and
 * halves, lead from one form to the other. */
#include "../include/lb_m4_asm.inc"
#include "keccak_halves.inc"
#include "keccak_pending.inc"

state     .req r0
offset    .req r1
bytes     .req r2
length    .req r3
even      .req r4
odd       .req r5
low       .req r6
high      .req r7
rotations .req r8
pairs     .req r9
nibbles   .req r10
t         .req r12

/* (low, high) = the lane whose words (even, odd) have e and o pending. */
.macro to_plain e, o
    to_halves even, odd, t, \e, \o
    pkhbt low, t, odd, lsl #16
    pkhtb high, odd, t, asr #16
.endm

/* Points `state` and `rotations` at the lane of byte `offset`, and leaves the offset within it. */
.macro find_lane
    lsr.w t, offset, #3
    ldr.w rotations, =lb_keccak_rotations + 2 * 24     /* the table has the last lane first */
    add.w state, state, t, lsl #3
    sub.w rotations, rotations, t, lsl #1
    and.w offset, offset, #7
.endm

/* Goes to `partial` unless a whole lane is next. */
.macro unless_whole partial
    cmp.w length, #8
    blo.w \partial
    cmp.w offset, #0
    bne.w \partial
.endm

/* Moves bytes between `bytes` and a lane on the stack, until either ends. */
.macro move_bytes from, to
9:  ldrb t, \from
    strb t, \to
    adds offset, #1
    subs length, #1
    it ne
    cmpne offset, #8
    bne 9b
    movs offset, #0
.endm

    .section .rodata.lb_keccak_rotations, "a", %progbits
    .balign 2
lb_keccak_rotations:
    rotation_table

/* void lb_keccak_xor(lb_keccak_state *state, size_t offset, const uint8_t *in, size_t length)
 * r0: 200 bytes, read and written. r2: `length` bytes at any alignment. Stack: 32 bytes. */
function lb_keccak_xor
    cmp length, #0
    it eq
    bxeq lr
    push {r4-r8, lr}
    sub sp, #8
    find_lane
    .balign 4
1:  unless_whole 3f
    ldr.w low, [bytes]
    ldr.w high, [bytes, #4]
    adds bytes, #8
    subs length, #8
2:  pkhbt even, low, high, lsl #16
    pkhtb odd, high, low, asr #16
    exchange even, odd, 0x00FF00FF, 8
    exchange even, odd, 0x0F0F0F0F, 4
    exchange even, odd, 0x33333333, 2
    exchange even, odd, 0x55555555, 1
    ldr.w low, [state]
    ldr.w high, [state, #4]
    ldrb.w lr, [rotations, #1]
    ldrb t, [rotations], #-2
    rsb.w t, t, #32
    rsb.w lr, lr, #32
    ror.w even, even, t
    ror.w odd, odd, lr
    eors low, even
    eors high, odd
    str high, [state, #4]
    str low, [state], #8
    cmp length, #0
    bne 1b
    add sp, #8
    pop {r4-r8, pc}
3:  movs low, #0
    str low, [sp]
    str low, [sp, #4]
    move_bytes "[bytes], #1", "[sp, offset]"
    ldr low, [sp]
    ldr high, [sp, #4]
    b 2b
end_function lb_keccak_xor

/* The longest rate, in lanes, and the bytes of code that `extract_lane` takes. */
    .equ UNROLLED_LANES, 21
    .equ LANE_CODE, 21 * 4

/* Writes one lane and loads the one before it: the first store after a load is free. */
.macro extract_lane lane, e, o
    .if \lane < UNROLLED_LANES
    to_plain \e, \o
    .if \lane
    ldr.w even, [state, #8 * \lane - 8]
    ldr.w odd, [state, #8 * \lane - 4]
    .endif
    str.w low, [bytes, #8 * \lane]
    str.w high, [bytes, #8 * \lane + 4]
    .endif
.endm

/* void lb_keccak_extract(const lb_keccak_state *state, size_t offset, uint8_t *out, size_t length)
 * r0: 200 bytes, read. r2: `length` bytes at any alignment, written. Stack: 40 bytes.
 * Whole lanes from the start of a block take unrolled code, entered at the last one wanted. */
function lb_keccak_extract
    push.w {r4-r10, lr}
    prepare_to_halves
    sub.w t, length, #8
    cmp.w t, #8 * UNROLLED_LANES
    bhs.w 2f
    cmp.w offset, #0
    bne.w 2f
    and.w offset, length, #~7
    add.w high, state, offset
    lsr.w t, length, #3
    mov.w low, #LANE_CODE
    ldr even, [high, #-8]
    ldr odd, [high, #-4]
    adr.w high, 1f + 8 + 1                      /* lane 0 lacks two loads; 1 is for Thumb */
    mls t, t, low, high
    bx t
    .balign 4
    each_lane extract_lane
1:  add bytes, offset
    subs length, length, offset
2:  cbnz length, 3f
    pop {r4-r10, pc}
3:  sub sp, #8
    find_lane
    .balign 4
4:  ldrb.w high, [rotations, #1]
    ldr.w odd, [state, #4]
    ldrb low, [rotations], #-2
    ldr even, [state], #8
    rors even, low
    rors odd, high
    to_plain 0, 0
    unless_whole 6f
    str.w high, [bytes, #4]
    str low, [bytes], #8
    subs.w length, length, #8
    bne.w 4b
5:  add sp, #8
    pop {r4-r10, pc}
6:  str low, [sp]
    str high, [sp, #4]
    move_bytes "[sp, offset]", "[bytes], #1"
    cmp length, #0
    bne 4b
    b 5b
end_function lb_keccak_extract
