/* void lb_small_strip(const lb_m4_aes *aes, uint16_t sums[64], const lb_small_tile *secret,
 *                     size_t first, size_t end)
 * sums += tiles of S' times a strip of A, over the rows whose low bytes run from `first` to before
 * `end`: multiples of 8, with first < end <= 256. `fixed` has the parts of the other three bytes.
 * r0, r2: read. r1: read and written. Stack: 256 bytes. Constant time in S' and the sums. */
#include "lb_m4_asm.inc"
#include "lb_m4_outer.inc"
#include "lb_small_expand.inc"

aes     .req r0     /* these three are the arguments of lb_small_aes_eight */
row     .req r9
blocks  .req r10
end     .req r10

/* The frame: a tile of A, the first four arguments, what enter_outer saves, and the fifth. */
    .equ AES, 128
    .equ SUMS, AES + 4
    .equ SECRET, AES + 8
    .equ ROW, AES + 12
    .equ END, AES + 16 + 100

function lb_small_strip
    enter_outer
    push {r0-r3}
    sub sp, #AES
    mov.w row, r3
1:  mov.w blocks, sp
    bl lb_small_aes_eight
    ldr.w a_end, [sp, #SECRET]
    ldr.w out, [sp, #SUMS]
    str.w row, [sp, #ROW]
    mov.w a, sp
    expand_secret
    str.w a_end, [sp, #SECRET]
    add.w a_end, a, #16
    outer 16, from_square
    ldr.w aes, [sp, #AES]
    ldr.w row, [sp, #ROW]
    ldr.w end, [sp, #END]
    cmp.w row, end
    bne.w 1b
    add sp, #AES + 16
    leave_outer
end_function lb_small_strip
