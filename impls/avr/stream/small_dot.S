/* void lb_small_dot(uint16_t *sums, const uint16_t *a, uint8_t step, const small_tile *tile,
 *                   uint8_t rows);
 *
 * sums: `rows` words, 4 or 8, read and written. a: 16 words, `step` (1 to 128) apart, read.
 * tile: 16 * rows bytes, read. Stack: 14 bytes. No branch or address depends on the entries. */
#include "small.inc"

#define sum 2 /* r2-r9 */
#define rows r16
#define low r18
#define high r19
#define gap r20
#define small r21
#define first 22 /* r22, r23 */
#define left r24
#define zero r25

function lb_small_dot
.irp n, 2, 3, 4, 5, 6, 7, 8, 9, 16, 28, 29
    push \n
.endr
    movw YL, r24
    movw XL, r18
    lsl gap
    dec gap
    clr zero
1:  movw ZL, first
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd sum + \i, Y + \i
.endr
    ldi left, PIECE
2:  ld low, Z+
    ld high, Z
    add ZL, gap
    adc ZH, zero
.irp k, 0, 1, 2, 3
    ld small, X+
    multiply_add (sum + 2 * \k), low, high, small
.endr
    dec left
    brne 2b
.irp i, 0, 1, 2, 3, 4, 5, 6, 7
    st Y+, sum + \i
.endr
    subi rows, 4
    brne 1b
    clr r1
.irp n, 29, 28, 16, 9, 8, 7, 6, 5, 4, 3, 2
    pop \n
.endr
    ret
end_function lb_small_dot
