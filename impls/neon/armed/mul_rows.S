/* The parallel products of "ARMed Frodo", with given rows of A; see lb_frodo_kernels.h.
 *
 * For n = 640 the inner loops are the paper's Algorithms 4 and 6 instruction for instruction, with
 * its registers: v0-v9 hold A and then the products, v10-v19 the sums, and v31 the secret. Do not
 * tune them. Where ten vectors do not divide the work, a narrower pass finishes it. The sums start
 * from the output, not from zero, which adds the noise. They wrap at 2^16. Stack: 64 bytes each. */
#include "lb_arm64.inc"
#include "lb_frodo_params.h"

#define ROW (2 * LB_FRODO_N)

out     .req x0
secret  .req x1
a       .req x2
rows    .req x3
passes  .req x4
count   .req x5
from_a  .req x6
from_s  .req x7
sums    .req x8
columns .req x9

/* Adds or subtracts a constant in steps of one 12-bit immediate, as the paper does. */
.macro move op, pointer, bytes
.rept (\bytes) / 4095
    \op \pointer, \pointer, #4095
.endr
    \op \pointer, \pointer, #(\bytes) % 4095
.endm

/* Applies `action` to the first `width` pairs of a register of A and its sum. */
.macro each width, action
    pair \width, \action, 0, 10
    pair \width, \action, 1, 11
    pair \width, \action, 2, 12
    pair \width, \action, 3, 13
    pair \width, \action, 4, 14
    pair \width, \action, 5, 15
    pair \width, \action, 6, 16
    pair \width, \action, 7, 17
    pair \width, \action, 8, 18
    pair \width, \action, 9, 19
.endm

.macro pair width, action, i, sum
.if \i < \width
    \action \i, \sum
.endif
.endm

.macro load_sum i, sum
    ldr q\sum, [sums, #16 * \i]
.endm

.macro store_sum i, sum
    str q\sum, [sums, #16 * \i]
.endm

.macro multiply i, sum
    mul v\i\().8h, v31.8h, v\i\().8h
.endm

.macro accumulate i, sum
    add v\sum\().8h, v\sum\().8h, v\i\().8h
.endm

/* void lb_frodo_mul_as_rows(uint16_t b[rows * 8], const uint16_t st[8 * N],
 *                           const uint16_t a[rows * N], size_t rows)    with `rows` even */

.macro replicate_entry i, sum
    ld1r {v\i\().8h}, [from_a]
    add from_a, from_a, #ROW
.endm

/* Algorithm 5: `width` rows of B at a time, while that many are left. */
.macro as_passes width
    b 3f
1:  mov from_a, a
    mov from_s, secret
    mov count, #LB_FRODO_N
    each \width, load_sum
2:  /* Algorithm 4 */
.irp k, 0, 1, 2, 3, 4, 5, 6, 7
    ld1 {v31.h}[\k], [from_s]
    add from_s, from_s, #ROW
.endr
    each \width, replicate_entry
    each \width, multiply
    each \width, accumulate
    move sub, from_s, (8*ROW-2)
    move sub, from_a, (\width*ROW-2)
    sub count, count, #1
    cbnz count, 2b
    each \width, store_sum
    add sums, sums, #16 * \width
    move add, a, (\width*ROW)
    sub rows, rows, #\width
3:  cmp rows, #\width
    b.hs 1b
.endm

function lb_frodo_mul_as_rows
    push_vectors
    mov sums, out
.irp width, 10, 8, 6, 4, 2
    as_passes \width
.endr
    pop_vectors
    ret
end_function lb_frodo_mul_as_rows

/* void lb_frodo_mul_sa_rows(uint16_t bp[8 * N], const uint16_t *sp, const uint16_t a[rows * N],
 *                           size_t rows) */

/* Algorithm 7's loop B: 8 * `width` columns of each row of B' in turn. */
.macro sa_passes width
    mov sums, out
    mov from_s, secret
    mov passes, #8
1:  mov from_a, a
    mov count, rows
    each \width, load_sum
2:  /* Algorithm 6 */
.if \width >= 8
    ld1 {v0.8h, v1.8h, v2.8h, v3.8h}, [from_a], #64
    ld1 {v4.8h, v5.8h, v6.8h, v7.8h}, [from_a], #64
.endif
.if \width == 10
    ld1 {v8.8h, v9.8h}, [from_a], #32
.elseif \width == 2
    ld1 {v0.8h, v1.8h}, [from_a], #32
.elseif \width != 8
    .error "a pass has 2, 8 or 10 vectors"
.endif
    ld1r {v31.8h}, [from_s], #2
    each \width, multiply
    each \width, accumulate
    add from_a, from_a, #ROW - 16 * \width
    sub count, count, #1
    cbnz count, 2b
    each \width, store_sum
    add sums, sums, #ROW
    sub from_s, from_s, rows, lsl #1
    add from_s, from_s, #ROW
    sub passes, passes, #1
    cbnz passes, 1b
.endm

function lb_frodo_mul_sa_rows
    push_vectors
    mov columns, #LB_FRODO_N / 80
3:  /* Algorithm 7's loop A */
    sa_passes 10
    add out, out, #160
    add a, a, #160
    sub columns, columns, #1
    cbnz columns, 3b
#if LB_FRODO_N % 80 != 0
    .equ LAST_WIDTH, LB_FRODO_N % 80 / 8
    sa_passes LAST_WIDTH
#endif
    pop_vectors
    ret
end_function lb_frodo_mul_sa_rows
