/* void lb_aes_public_encrypt(const lb_aes_public_key *key, uint8_t *out, const uint8_t *in,
 *                            size_t blocks)
 * r0: 176 bytes, read. r1, r2: 16 * blocks bytes at any alignment, written and read; they may be
 * equal. Stack: 48 bytes. Indexes a table by the key and the data, which must be public. */
#include "lb_m4_asm.inc"
#include "lb_m4_aes_rounds.inc"

key     .req spare

    .equ OUT, 0
    .equ IN, 4
    .equ BLOCKS, 8

/* lb_aes_table's entries, in RAM so that they have no wait states. */
    .section .data.lb_m4_aes_table, "aw", %progbits
    .balign 4
lb_m4_aes_table:
#include "aes_table.inc"

function lb_aes_public_encrypt
    cmp r3, #0
    it eq
    bxeq lr
    push {r1-r11, lr}
    mov key, r0
    mov t5, r2
    ldr table, =lb_m4_aes_table
    .balign 4
1:  ldr.w col3, [t5, #12]
    ldr.w col2, [t5, #8]
    ldr.w col1, [t5, #4]
    ldr col0, [t5], #16
    str.w t5, [sp, #IN]
    ldmia.w key!, {t0-t3}
    eor.w col0, col0, t0
    eor.w col1, col1, t1
    eor.w col2, col2, t2
    eor.w col3, col3, t3
    ror.w col1, col1, #24
    ror.w col2, col2, #16
    ror.w col3, col3, #8
    .rept 9
    round_unkeyed
    ldmia.w key!, {t0-t3}
    eor.w col0, col0, t0
    eor.w col1, col1, t1, ror #24
    eor.w col2, col2, t2, ror #16
    eor.w col3, col3, t3, ror #8
    .endr
    last_round_unkeyed
    ldr.w t4, [sp, #OUT]
    ldr.w t5, [sp, #IN]
    ldr.w t6, [sp, #BLOCKS]
    ldr.w t3, [key, #12]
    ldr.w t2, [key, #8]
    ldr.w t1, [key, #4]
    ldr t0, [key], #-160
    store_block t4
    str.w t4, [sp, #OUT]
    subs.w t6, t6, #1
    str.w t6, [sp, #BLOCKS]
    bne.w 1b
    pop {r1-r11, pc}
end_function lb_aes_public_encrypt
