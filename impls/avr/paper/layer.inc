/* The registers and loops of the transforms, which go one layer at a time. */
#include "reduction.inc"

poly = 2
twiddles = 4 /* the next one's address in flash */
twiddle = 6
distance = 8 /* in bytes, between the two values of a butterfly */
zero = 10
q_high = 11
reciprocal = 12
blocks = 13  /* in this layer, modulo 256 */
blocks_left = 14
count = 15
left = 16
low = 18
high = 20
right = 22
product = 24

.macro begin_transform table, first_distance, first_blocks
    save_from 2
    movw poly, r24
    set_constants
    set_byte blocks, lo8(\first_blocks)
    set_word ZL, \table
    movw twiddles, ZL
    set_word ZL, \first_distance
    movw distance, ZL
.endm

/* `butterfly` turns `left` and `right` into their successors. Y and X point at them. */
.macro layer butterfly
    movw XL, poly
    mov blocks_left, blocks
.Lblock\@:
    movw YL, XL
    add_word XL, distance
    movw ZL, twiddles
    load_flash twiddle, 2
    movw twiddles, ZL
    movw r0, distance
    lsr r1
    ror r0
    mov count, r0
.Lbutterfly\@:
    peek left, Y
    load right, X
    sbiw XL, 2
    \butterfly
    store Y, left
    store X, right
    dec count
    breq .Ldone\@
    rjmp .Lbutterfly\@
.Ldone\@:
    dec blocks_left
    breq .Lend\@
    rjmp .Lblock\@
.Lend\@:
.endm
