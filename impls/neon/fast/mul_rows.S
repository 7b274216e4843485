/* The two products with given rows of A; see lb_frodo_kernels.h. `rows` is a multiple of 8.
 * All sums wrap at 2^16. Stack: 64 bytes each. */
#include "lb_arm64.inc"
#include "lb_frodo_params.h"

#if LB_FRODO_ROWS != 8 || LB_FRODO_N % 16 != 0
#error "needs LB_FRODO_ROWS=8, and n a multiple of 16"
#endif

#define ROW (2 * LB_FRODO_N)

out      .req x0
secret   .req x1
a        .req x2
rows     .req x3
stride   .req x4
columns  .req x5
from     .req x6
to       .req x7

/* void lb_frodo_mul_as_rows(uint16_t b[rows * 8], const uint16_t st[8 * N],
 *                           const uint16_t a[rows * N], size_t rows)
 *
 * Sixteen dot products at a time: two rows of A, in v0-v3 and v4-v7, with the eight rows of S
 * transposed, which pass through v8-v15. The partial sums are in v16-v23 and v24-v31. */

.macro load_columns pointer, width, p, q, r, s
.if \width == 32
    ld1 {v\p\().8h, v\q\().8h, v\r\().8h, v\s\().8h}, [\pointer], stride
.else
    ld1 {v\p\().8h, v\q\().8h}, [\pointer], stride
.endif
.endm

/* One vector of two rows of S, times one vector of two rows of A. */
.macro four_products op, upper0, upper1, lower0, lower1, a0, a1, s0, s1
    \op v\upper0\().8h, v\a0\().8h, v\s0\().8h
    \op v\lower0\().8h, v\a1\().8h, v\s0\().8h
    \op v\upper1\().8h, v\a0\().8h, v\s1\().8h
    \op v\lower1\().8h, v\a1\().8h, v\s1\().8h
.endm

.macro two_secret_rows op, width, sums:vararg
    load_columns from, \width, 8, 9, 10, 11
    load_columns from, \width, 12, 13, 14, 15
    four_products \op, \sums, 0, 4, 8, 12
    four_products mla, \sums, 1, 5, 9, 13
.if \width == 32
    four_products mla, \sums, 2, 6, 10, 14
    four_products mla, \sums, 3, 7, 11, 15
.endif
.endm

/* The next `width` columns. `op` is mul to start the sums, or mla. */
.macro dot_columns op, width
    add from, a, columns
    load_columns from, \width, 0, 1, 2, 3
    load_columns from, \width, 4, 5, 6, 7
    add from, secret, columns
    two_secret_rows \op, \width, 16, 17, 24, 25
    two_secret_rows \op, \width, 18, 19, 26, 27
    two_secret_rows \op, \width, 20, 21, 28, 29
    two_secret_rows \op, \width, 22, 23, 30, 31
.endm

/* Adds neighbouring lanes, in both rows at once. */
.macro fold upper0, upper1, lower0, lower1
    addp v\upper0\().8h, v\upper0\().8h, v\upper1\().8h
    addp v\lower0\().8h, v\lower0\().8h, v\lower1\().8h
.endm

/* The columns that start the sums, so that a multiple of 32 is left. */
#define FIRST (32 - LB_FRODO_N % 32)

function lb_frodo_mul_as_rows
    push_vectors
    mov stride, #ROW
1:  mov columns, #0
    dot_columns mul, FIRST
    mov columns, #2 * FIRST
2:  dot_columns mla, 32
    add columns, columns, #64
    cmp columns, stride
    b.ne 2b
    ldp q0, q1, [out]
    fold 16, 17, 24, 25
    fold 18, 19, 26, 27
    fold 20, 21, 28, 29
    fold 22, 23, 30, 31
    fold 16, 18, 24, 26
    fold 20, 22, 28, 30
    fold 16, 20, 24, 28
    add v0.8h, v0.8h, v16.8h
    add v1.8h, v1.8h, v24.8h
    stp q0, q1, [out], #32
    add a, a, stride, lsl #1
    subs rows, rows, #2
    b.ne 1b
    pop_vectors
    ret
end_function lb_frodo_mul_as_rows

/* void lb_frodo_mul_sa_rows(uint16_t bp[8 * N], const uint16_t *sp, const uint16_t a[rows * N],
 *                           size_t rows)
 *
 * Eight rows of A at a time. vk holds their factors for row k of B', and v16-v31 sixteen of their
 * columns. Four rows of B' at a time pass through v8-v15. */

.macro row_pair op, pointer, p, q
    \op {v\p\().8h, v\q\().8h}, [\pointer], stride
.endm

.macro four_sum_rows op, pointer
    row_pair \op, \pointer, 8, 9
    row_pair \op, \pointer, 10, 11
    row_pair \op, \pointer, 12, 13
    row_pair \op, \pointer, 14, 15
.endm

/* Adds row i of A, which is in vp and vq, to rows k0 .. k3 of B'. */
.macro add_row i, p, q, k0, k1, k2, k3
    mla v8.8h, v\p\().8h, v\k0\().h[\i]
    mla v9.8h, v\q\().8h, v\k0\().h[\i]
    mla v10.8h, v\p\().8h, v\k1\().h[\i]
    mla v11.8h, v\q\().8h, v\k1\().h[\i]
    mla v12.8h, v\p\().8h, v\k2\().h[\i]
    mla v13.8h, v\q\().8h, v\k2\().h[\i]
    mla v14.8h, v\p\().8h, v\k3\().h[\i]
    mla v15.8h, v\q\().8h, v\k3\().h[\i]
.endm

.macro add_rows k:vararg
    four_sum_rows ld1, from
    add_row 0, 16, 17, \k
    add_row 1, 18, 19, \k
    add_row 2, 20, 21, \k
    add_row 3, 22, 23, \k
    add_row 4, 24, 25, \k
    add_row 5, 26, 27, \k
    add_row 6, 28, 29, \k
    add_row 7, 30, 31, \k
    four_sum_rows st1, to
.endm

function lb_frodo_mul_sa_rows
    push_vectors
    mov stride, #ROW
1:
.irp k, 0, 1, 2, 3, 4, 5, 6, 7
    ldr q\k, [secret, #\k * ROW]
.endr
    mov columns, #0
2:  add from, a, columns
    row_pair ld1, from, 16, 17
    row_pair ld1, from, 18, 19
    row_pair ld1, from, 20, 21
    row_pair ld1, from, 22, 23
    row_pair ld1, from, 24, 25
    row_pair ld1, from, 26, 27
    row_pair ld1, from, 28, 29
    row_pair ld1, from, 30, 31
    add from, out, columns
    add to, out, columns
    add_rows 0, 1, 2, 3
    add_rows 4, 5, 6, 7
    add columns, columns, #32
    cmp columns, stride
    b.ne 2b
    add secret, secret, #16
    add a, a, stride, lsl #3
    subs rows, rows, #8
    b.ne 1b
    pop_vectors
    ret
end_function lb_frodo_mul_sa_rows
