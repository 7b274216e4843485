/* void lb_aes_secret_counter_pair(uint8_t out[32], const lb_aes_secret_key *key, unsigned counter)
 * r0: written, word-aligned. r1: read. Stack: 36 bytes. Constant time.
 *
 * Encrypts the 128-bit big-endian numbers `counter` and `counter` + 1, for an even `counter` below
 * 2^16 and a key of 10 or 14 rounds. The slices, the lag that stands in for ShiftRows and the round
 * keys are those of the portable aes_secret.c: a slice has a row a byte, two bits a column. */
#include "../include/lb_m4_asm.inc"
#include "aes_sbox.inc"

/* r0-r7 are the slices. */
top      .req r8
previous .req r9
sum      .req r10
below    .req r11
t        .req r12
keys     .req r11                       /* while `below` is idle */

saved_keys .req s0
saved_out  .req s1
last_key   .req s2

    .equ KEY_ROUNDS, 15 * 32            /* the place of `rounds` in lb_aes_secret_key */

/* Takes the key at `keys`, and saves the place of the next. */
.macro add_round_key
    ldmia.w keys!, {r8-r10, r12, lr}
    eor.w r0, r0, r8
    eor.w r1, r1, r9
    eor.w r2, r2, r10
    eor.w r3, r3, r12
    eor.w r4, r4, lr
    ldmia.w keys!, {r8-r10}
    eor.w r5, r5, r8
    eor.w r6, r6, r9
    eor.w r7, r7, r10
    vmov saved_keys, keys
.endm

/* d, once rotated right by 2 * columns, is x with each row turned left by `columns`. */
.macro turn d, x, columns
    and.w t, \x, #0x01010101 * ((1 << (2 * \columns)) - 1)
    eor.w \d, \x, t
    orr.w \d, \d, t, ror #24
.endm

/* With a, b, c, d a column from this row down: `pair` = a + b. `below` = b, still to be rotated. */
.macro add_below pair, x, below, lag
    .if \lag
    turn \below, \x, \lag
    eor.w \pair, \x, \below, ror #8 + 2 * \lag
    .else
    eor.w \pair, \x, \x, ror #8
    .endif
.endm

/* x = `doubled` + b + (c + d), after add_below. */
.macro finish_slice x, doubled, pair, below, lag
    .if \lag
    eor.w \x, \doubled, \below, ror #8 + 2 * \lag
    .else
    eor.w \x, \doubled, \x, ror #8
    .endif
    .if \lag & 1
    turn \below, \pair, 2
    eor.w \x, \x, \below, ror #16 + 4
    .else
    eor.w \x, \x, \pair, ror #16
    .endif
.endm

.macro mix_slice x, doubled, pair, lag
    add_below \pair, \x, below, \lag
    finish_slice \x, \doubled, \pair, below, \lag
.endm

/* MixColumns, 2 (a + b) + b + c + d, and AddRoundKey. Doubling moves each slice of a + b up by one,
 * and adds the top one to slices 0, 1, 3 and 4. */
.macro finish_round lag
    add_below top, r7, lr, \lag
    mix_slice r0, top, previous, \lag
    eor.w previous, previous, top
    mix_slice r1, previous, sum, \lag
    mix_slice r2, sum, previous, \lag
    eor.w previous, previous, top
    mix_slice r3, previous, sum, \lag
    eor.w sum, sum, top
    mix_slice r4, sum, previous, \lag
    mix_slice r5, previous, sum, \lag
    mix_slice r6, sum, previous, \lag
    vmov keys, saved_keys
    finish_slice r7, previous, top, lr, \lag
    add_round_key
.endm

/* SEL takes rows 0 and 2 from its first operand. */
.macro store_columns a, b, place
    sel t, \a, \b
    str.w t, [lr, #\place]
    sel t, \b, \a
    str.w t, [lr, #\place + 8]
.endm

function lb_aes_secret_counter_pair
    push.w {r4-r11, lr}
    ldr.w t, [r1, #KEY_ROUNDS]
    vmov saved_out, r0
    add.w t, r1, t, lsl #5
    vmov last_key, t

    /* The counter's bytes are rows 2 and 3 of the last column: bits 22, 23, 30 and 31. */
    mov.w keys, r1
    rev.w r8, r2
    mov.w r9, #0x01010101
    ldmia.w keys!, {r0-r7}
    vmov saved_keys, keys
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    and.w t, r9, r8, lsr #\i
    eor.w r\i, r\i, t, lsl #6
    eor.w r\i, r\i, t, lsl #7
    .endr
    eor.w r0, r0, #0x80000000           /* the second block's counter is odd */

1:  substitute
    finish_round 1
    vmov t, last_key
    cmp.w keys, t                       /* the S-box leaves the flags alone */
    substitute
    beq.w 2f
    finish_round 2
    substitute
    finish_round 3
    substitute
    finish_round 0
    b.w 1b

2:  vmov keys, saved_keys
    add_round_key
    exchange r0, r1, 0x55555555, 1
    exchange r2, r3, 0x55555555, 1
    exchange r4, r5, 0x55555555, 1
    exchange r6, r7, 0x55555555, 1
    exchange r0, r2, 0x33333333, 2
    exchange r1, r3, 0x33333333, 2
    exchange r4, r6, 0x33333333, 2
    exchange r5, r7, 0x33333333, 2
    exchange r0, r4, 0x0F0F0F0F, 4
    exchange r1, r5, 0x0F0F0F0F, 4
    exchange r2, r6, 0x0F0F0F0F, 4
    exchange r3, r7, 0x0F0F0F0F, 4

    /* Register 2 * column + block is now a column, whose rows 1 and 3 belong two columns away. */
    vmov lr, saved_out
    select_even_bytes
    store_columns r0, r4, 0
    store_columns r2, r6, 4
    store_columns r1, r5, 16
    store_columns r3, r7, 20
    pop.w {r4-r11, pc}
end_function lb_aes_secret_counter_pair
