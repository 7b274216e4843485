/* Whole lanes into Keccak's state, unrolled for each one's pending rotations. Constant time. */
#include "lanes.inc"

state   .req r0
in      .req r1
low     .req r2
high    .req r3
even    .req r4
odd     .req r5
old     .req r6
old_odd .req r7
pending .req lr                                 /* the odd word of the lane above, still to store */
t       .req r12

/* SHA3-256's rate in lanes, and the bytes of code that `absorb_lane` takes. */
    .equ LANES, 17
    .equ LANE_CODE, 25 * 4

/* `exchange` for an odd word with 8 pending. */
.macro exchange_rotated mask, distance
    turned eor, t, odd, even, \distance - 8
    and.w t, t, #\mask
    eor.w odd, odd, t
    turned eor, even, even, t, 8 - \distance
.endm

/* The steps of to_halves, backwards. */
.macro absorb_lane lane, e, o
    .if \lane < LANES
    ldr.w low, [in, #8 * \lane]
    ldr.w high, [in, #8 * \lane + 4]
    ldr.w old, [state, #8 * \lane]
    ldr.w old_odd, [state, #8 * \lane + 4]
    str.w pending, [state, #8 * \lane + 12]
    .if \lane == LB_MLKEM_SEED_BYTES / 8
.Ltail_loaded:
    .endif
    pkhtb odd, high, low, asr #16
    pkhbt low, low, high, lsl #16
    ror.w odd, odd, #24
    sel even, low, odd
    sel odd, odd, low
    exchange_rotated 0x0F0F0F0F, 4
    exchange_rotated 0x33333333, 2
    exchange_rotated 0x55555555, 1
    turned eor, old, old, even, 32 - \e
    str.w old, [state, #8 * \lane]
    turned eor, pending, old_odd, odd, 8 - \o
    .endif
.endm

/* Sets the last bit of a block, if `high` is its rate. */
.macro pad lane, e, o
    cmp.w high, #8 * \lane + 8
    mov.w t, #1 << ((31 + \o) % 32)
    it eq
    streq t, [state, #8 * \lane + 4]
.endm

/* void lb_m4_mlkem_start(lb_keccak_state *state, const uint8_t *seed, uint32_t tail, size_t rate)
 * r0: 200 bytes, written. r1: 32 bytes, read. Stack: 20 bytes. It ends in lb_m4_mlkem_absorb. */
function lb_m4_mlkem_start
    push {r4-r7, lr}
    movs old, #0
    .set .Loffset, 0
    .rept 50
    str old, [state, #.Loffset]
    .set .Loffset, .Loffset + 4
    .endr
    with_lane 16, pad
    with_lane 20, pad
    movs high, #0
    movs old_odd, #0
    select_even_bytes
    b.w .Ltail_loaded
end_function lb_m4_mlkem_start

/* void lb_m4_mlkem_absorb(lb_keccak_state *state, const uint8_t *in, size_t lanes)
 * r0: 200 bytes, read and written. r1: 8 `lanes` bytes, read. Stack: 20 bytes.
 * The code is entered at the last lane wanted. */
function lb_m4_mlkem_absorb
    push {r4-r7, lr}
    movs even, #LANE_CODE
    add.w high, state, r2, lsl #3
    select_even_bytes
    ldr.w pending, [high, #4]
    adr.w t, 1f + 1                             /* 1 is for Thumb */
    mls t, r2, even, t
    bx t
    .balign 4
    each_lane absorb_lane
1:  str.w pending, [state, #4]
    pop {r4-r7, pc}
end_function lb_m4_mlkem_absorb
