/* lb_small_aes_eight: the blocks of eight rows of A in one strip, for strip.S alone.
 * r0: an lb_m4_aes, read, whose `fixed` lacks only the part of byte 0. r9: that byte in the first
 * row, a multiple of 8. r10: 128 bytes, written. Changes r1-r12, and leaves the next row in r9.
 * Stack: 12 bytes. With no room for a table of parts, it computes each: see lb_m4_aes_part. */
#include "lb_m4_asm.inc"
#include "lb_m4_aes_rounds.inc"

row     .req t4     /* r9 */
out     .req t5     /* r10 */
byte    .req t6

    .equ ROW, 0
    .equ OUT, 4

function lb_small_aes_eight
    push.w {row, out, lr}
    ldrb.w byte, [table, #LB_M4_AES_WHITENING]
1:  eor.w byte, byte, row
    add.w row, row, #1
    look_up ldr, byte
    ldr.w t7, [table, #LB_M4_AES_ROUND1]
    str.w row, [sp, #ROW]
    eor.w byte, byte, t7
    scatter byte, 0, col0, col1, col2, col3
    look_up ldr, col0, col1, col2, col3
    load_fixed
    str.w out, [sp, #OUT]
    add_fixed
    rounds 3, 9
    last_round_unkeyed
    ldr.w row, [sp, #ROW]
    ldr.w out, [sp, #OUT]
    ldrb.w byte, [table, #LB_M4_AES_WHITENING]
    load_last_key
    store_block out
    tst.w row, #7
    bne.w 1b
    add sp, #8
    pop {pc}
end_function lb_small_aes_eight
