/* One strip of A, made and multiplied eight rows at a time; see aes_strips.h. A block takes 16
 * instructions to make and 8 to use. Sums wrap at 2^16. Stack: 64 bytes each. */
#include "aes_strips.h"
#include "lb_aes_rounds.inc"
#include "lb_arm64.inc"

out    .req x0
secret .req x1
parts  .req x2
rows   .req x3
keys   .req x4

/* v0-v7 are the blocks, v23 is the column part, and v24-v31 are round keys 3 to 10. A
 * multiplication by element can take its element only from v0-v15. */

.macro begin_strip
    push_vectors
    mov v23.16b, v0.16b
    mov keys, #16 * (LB_STRIP_ROWS + 3)
    add keys, parts, keys
    ld1 {v24.16b, v25.16b, v26.16b, v27.16b}, [keys], #64
    ld1 {v28.16b, v29.16b, v30.16b, v31.16b}, [keys]
    mov rows, #LB_STRIP_ROWS
.endm

.macro eight_blocks
    ld1 {v0.16b, v1.16b, v2.16b, v3.16b}, [parts], #64
    ld1 {v4.16b, v5.16b, v6.16b, v7.16b}, [parts], #64
.irp key, v23, v24, v25, v26, v27, v28, v29
    aes_round \key, v0, v1, v2, v3, v4, v5, v6, v7
.endr
    aes_last_round v30, v31, v0, v1, v2, v3, v4, v5, v6, v7
.endm

/* void lb_aes_strip_as(uint16_t b[LB_STRIP_ROWS * 8], const uint16_t s[64],
 *                      const lb_aes_strips *strips, uint8x16_t column_part)
 *
 * The strip's rows of S stay in v8-v15. Four rows of B at a time pass through v16-v19. */

.macro add_column j, s, a0, a1, a2, a3
    mla v16.8h, \s\().8h, \a0\().h[\j]
    mla v17.8h, \s\().8h, \a1\().h[\j]
    mla v18.8h, \s\().8h, \a2\().h[\j]
    mla v19.8h, \s\().8h, \a3\().h[\j]
.endm

.macro four_rows_of_b blocks:vararg
    ld1 {v16.8h, v17.8h, v18.8h, v19.8h}, [out]
    add_column 0, v8, \blocks
    add_column 1, v9, \blocks
    add_column 2, v10, \blocks
    add_column 3, v11, \blocks
    add_column 4, v12, \blocks
    add_column 5, v13, \blocks
    add_column 6, v14, \blocks
    add_column 7, v15, \blocks
    st1 {v16.8h, v17.8h, v18.8h, v19.8h}, [out], #64
.endm

function lb_aes_strip_as
    begin_strip
    ld1 {v8.8h, v9.8h, v10.8h, v11.8h}, [secret], #64
    ld1 {v12.8h, v13.8h, v14.8h, v15.8h}, [secret]
1:  eight_blocks
    four_rows_of_b v0, v1, v2, v3
    four_rows_of_b v4, v5, v6, v7
    subs rows, rows, #8
    b.ne 1b
    pop_vectors
    ret
end_function lb_aes_strip_as

/* void lb_aes_strip_sa(uint16_t *bp, const uint16_t spt[LB_STRIP_ROWS * 8],
 *                      const lb_aes_strips *strips, uint8x16_t column_part)
 *
 * The strip's columns of B' stay in v15-v22. Four columns of S' at a time pass through v8-v11. */

.macro strip_of_bp op
    .set .Lrow, 0
.irp sum, q15, q16, q17, q18, q19, q20, q21, q22
    \op \sum, [out, #2 * LB_FRODO_N * .Lrow]
    .set .Lrow, .Lrow + 1
.endr
.endm

.macro add_block block, s
    mla v15.8h, \block\().8h, \s\().h[0]
    mla v16.8h, \block\().8h, \s\().h[1]
    mla v17.8h, \block\().8h, \s\().h[2]
    mla v18.8h, \block\().8h, \s\().h[3]
    mla v19.8h, \block\().8h, \s\().h[4]
    mla v20.8h, \block\().8h, \s\().h[5]
    mla v21.8h, \block\().8h, \s\().h[6]
    mla v22.8h, \block\().8h, \s\().h[7]
.endm

.macro add_four_blocks a0, a1, a2, a3
    ld1 {v8.8h, v9.8h, v10.8h, v11.8h}, [secret], #64
    add_block \a0, v8
    add_block \a1, v9
    add_block \a2, v10
    add_block \a3, v11
.endm

function lb_aes_strip_sa
    begin_strip
    strip_of_bp ldr
1:  eight_blocks
    add_four_blocks v0, v1, v2, v3
    add_four_blocks v4, v5, v6, v7
    subs rows, rows, #8
    b.ne 1b
    strip_of_bp str
    pop_vectors
    ret
end_function lb_aes_strip_sa
