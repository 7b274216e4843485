/* void lb_small_outer(uint16_t (*sums)[8], const uint16_t *a, const int8_t *entry, uint8_t count);
 *
 * sums: count * 8 words, read and written. a: `count` words, at least 1, read. entry: 4 bytes, and
 * the 4 in the tile's second half, read. Stack: 21 bytes. No branch or address depends on them. */
#include "small.inc"

#define smalls 2 /* r2-r9 */
#define low r16
#define high r17
#define count r18
#define small r19
#define sum 20 /* r20, r21 */

function lb_small_outer
    save_from 2
    movw ZL, r20
.irp k, 0, 1, 2, 3, 4, 5, 6, 7
    .if \k == 4
        adiw ZL, 4 * PIECE - 4
    .endif
    ld smalls + \k, Z+
.endr
    movw XL, r22
    movw YL, r24
    movw ZL, r24
1:  ld low, X+
    ld high, X+
.irp k, 0, 1, 2, 3, 4, 5, 6, 7
    mov small, smalls + \k
    ld sum, Y+
    ld sum + 1, Y+
    multiply_add sum, low, high, small
    st Z+, sum
    st Z+, sum + 1
.endr
    dec count
    breq 2f
    rjmp 1b
2:  clr r1
    restore_from 2
    ret
end_function lb_small_outer
