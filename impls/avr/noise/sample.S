/* void lb_rlwe_sample(int16_t poly[N], lb_rlwe_generator *generator);
 *
 * Writes r25:r24 and changes r23:r22. Stack: 20 bytes, and the cipher's. NOT constant time.
 *
 * Knuth and Yao's sampler, then the shuffle, as in ref. X reads the generator's block, and Y walks
 * up the polynomial and then down. */
#include "generator.inc"

block_end = 18 /* XL when the block is used up */
pool = 19      /* unused bits, below a leading 1 */
value = 24

/* Reads the stream's next byte, which may clobber what lb_aes_ctr_block does. The hot loops branch
 * out of line for a new block, to a `refill` with the same label. */
.macro next_byte out, label
    cp XL, block_end
.ifb \label
    brne .Lready\@
    call lb_aes_ctr_block
.Lready\@:
.else
    breq \label\()_refill
\label:
.endif
    ld \out, X+
.endm

.macro refill label
\label\()_refill:
    call lb_aes_ctr_block
    rjmp \label
.endm

function lb_rlwe_sample
    save_from 2
    movw YL, r24
    movw XL, r22
    adiw XL, BLOCK_END
    mov block_end, XL
    call lb_aes_ctr_resume
    movw ZL, r22
    add_constant ZL, USED
    ld r0, Z
    movw XL, r22
    clr r1
    add_word XL, 0

/* The samples. The first table gives a finished value, or a node with bit 15 set. */
node = 20
magnitude = 21
count = 22 /* modulo 256 */
laps = 23

    ldi count, lo8(N)
    ldi laps, hi8(N)
.Lsample:
    next_byte ZL, .Lfirst
    ldi ZH, hi8(lb_rlwe_first_table)
    lpm value, Z
    inc ZH
    lpm value+1, Z
    sbrc value+1, 7
    rjmp .Lsecond
.Lstore:
    store Y, value
    dec count
    brne .Lsample
    dec laps
    brne .Lsample
    rjmp .Lshuffle
    refill .Lfirst

.Lsecond:
    bst ZL, 0 /* the sign */
    mov node, value
    next_byte pool
    ldi value, 32
    mul node, value
    mov ZL, pool
    andi ZL, 31
    or ZL, r0
    mov ZH, r1
    add_constant ZL, lb_rlwe_second_table
    lpm magnitude, Z
    sbrc magnitude, 7
    rjmp .Lscan
.Lsign:
    mov value, magnitude
    clr value+1
    brtc .Lstore
    tst magnitude
    breq .Lstore
    set_word value, Q
    sub value, magnitude
    sbci value+1, 0
    rjmp .Lstore

/* The rest of the tree. Most bytes of a column hold no leaf, and are passed over whole. */
.Lscan:
    mov node, magnitude
    andi node, 0x7F
    swap pool
    lsr pool
    andi pool, 7
    ori pool, 8
    set_word ZL, lb_rlwe_columns
.Llevel:
    lsr pool
    brne 1f
    push_range ZL, ZH
    next_byte pool
    pop_range ZL, ZH
    sec
    ror pool
1:  rol node
    clr value+1 /* the magnitude of the byte's lowest bit */
.Lbyte:
    lpm value, Z+
    mov magnitude, value+1
    rjmp 3f
2:  lsr value
    sbci node, 0
    brcs .Lsign
    inc magnitude
3:  tst value
    brne 2b
    subi value+1, -8
    cpi value+1, 64
    brne .Lbyte
    rjmp .Llevel

/* The shuffle. Y is just above value i, and Z holds the candidate j. */
base = 20
index = 22 /* the low byte of i */
mask = 23

.macro exchange
    lsl ZL
    rol ZH
    add_word ZL, base
    ld r1, -Y
    ld r0, -Y
    peek value, Z
    store Z, 0
    st Y, value
    std Y+1, value+1
.endm

.Lshuffle:
    movw base, YL
    subi base+1, hi8(2 * N)
    ldi index, 255
#if N == 512
    ldi pool, 1
.Lwide:
    lsr pool
    breq .Lnew_pool
.Lninth:
    brcs .Lupper
    next_byte ZL, .Llower_byte
    clr ZH
.Lchosen:
    exchange
    subi index, 1
    brcc .Lwide
    rjmp .Lnarrow
.Lupper:
    next_byte ZL, .Lupper_byte
    ldi ZH, 1
    cp index, ZL
    brsh .Lchosen
    rjmp .Lwide
.Lnew_pool:
    next_byte pool
    sec
    ror pool
    rjmp .Lninth
    refill .Llower_byte
    refill .Lupper_byte
.Lnarrow:
#endif

half = pool /* the next mask */
    ldi half, 255
.Lnew_mask:
    mov mask, half
    lsr half
.Ltry:
    next_byte ZL, .Lcandidate
    and ZL, mask
    cp index, ZL
    brlo .Ltry
    clr ZH
    exchange
    dec index
    cp index, half
    brne .Ltry
    tst half
    brne .Lnew_mask

    mov r0, XL
    sub r0, block_end /* minus the bytes left */
    ldi value, BLOCK_END
    add value, r0
    sub XL, value
    sbci XH, 0
    add_constant XL, USED
    st X, value
    restore_and_return 2
    refill .Lcandidate
end_function lb_rlwe_sample
