/* void lb_small_spread(small_tile *out, const small_piece *first, uint16_t row_bytes,
 *                      uint8_t rows);
 *
 * out: 16 * rows bytes, written. first: one piece in each of 4 or 8 rows, read; small.c has the
 * layout. Stack: 5 bytes. No branch or address depends on the entries. */
#include "../include/lb_avr_asm.inc"
#include "stream_params.h"

#define BIAS SMALL_LIMIT

#define byte 16 /* r16-r20 */
#define factor r21
#define rows r22
#define gap 24 /* r24, r25: from the end of a piece to the piece below */

.macro put j, register
    std Z + 4 * (\j), \register
.endm

.macro put_biased j, register
    subi \register, BIAS
    put \j, \register
.endm

/* The high byte of the signed product is the byte's top SMALL_BITS bits, with their sign. */
.macro put_top j, register
    mulsu \register, factor
    put \j, r1
.endm

.macro spread_eight j
#if SMALL_BITS == 4
.irp i, 0, 2, 4, 6
    ld byte, X+
    put_top (\j + \i), byte
    andi byte, 15
    put_biased (\j + \i + 1), byte
.endr
#else
.irp i, 0, 1, 2, 3, 4
    ld byte + \i, X+
.endr
.irp i, 0, 1, 2
    put_top (\j + \i), (byte + \i)
    andi byte + \i, 7
    lsr byte + 3
    rol byte + \i
    lsr byte + 4
    rol byte + \i
    put_biased (\j + 5 + \i), (byte + \i)
.endr
    put_biased (\j + 3), (byte + 3)
    put_biased (\j + 4), (byte + 4)
#endif
.endm

function lb_small_spread
    push r16
    push r17
    movw ZL, r24
    movw XL, r22
    movw gap, r20
    sbiw gap, SMALL_PIECE_BYTES
    mov rows, r18
    ldi factor, 1 << SMALL_BITS
1:  spread_eight 0
    spread_eight 8
    add XL, gap
    adc XH, gap + 1
    adiw ZL, 1
    dec rows
    breq 3f
    cpi rows, 4
    brne 2f
    adiw ZL, 4 * PIECE - 4 /* on to the tile's second half */
2:  rjmp 1b
3:  clr r1
    pop r17
    pop r16
    ret
end_function lb_small_spread
