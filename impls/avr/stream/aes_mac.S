/* void lb_aes_add_mac(uint8_t sum[16], const uint8_t key[16], uint16_t number, const void *bytes);
 *
 * sum ^= the AES CBC-MAC of three blocks: le16(number) with zeros, and the 32 `bytes`.
 * Stack: 3 bytes. It takes constant time, and leaves the engine reset, holding no secret. */
#include "../include/lb_avr_asm.inc"

#define bytes 18  /* r18, r19 */
#define number 20 /* r20, r21 */
#define key 22    /* r22, r23 */
#define sum 24    /* r24, r25 */
#define blocks_left r20
#define temp r21

/* From X to one of the engine's memories. */
.macro load_engine register
    ldi ZL, lo8(\register)
.rept 16
    ld r0, X+
    st Z, r0
.endr
.endm

function lb_aes_add_mac
    reset_engine ZL
    set_word ZL, AES_STATE
    st Z, number
    st Z, number + 1
.rept 14
    st Z, r1
.endr
    ldi blocks_left, 3

1:  movw XL, key
    load_engine AES_KEY
    ldi temp, AES_SRIF_bm /* only reading the state would clear it otherwise */
    sts AES_STATUS, temp
    ldi temp, AES_START_bm | AES_XOR_bm
    sts AES_CTRL, temp
    wait_for_engine temp
    dec blocks_left
    breq 2f
    movw XL, bytes
    load_engine AES_STATE /* XORed into the last result */
    movw bytes, XL
    rjmp 1b

2:  movw XL, sum
    ldi ZL, lo8(AES_STATE)
.rept 16
    ld r0, Z
    ld temp, X
    eor temp, r0
    st X+, temp
.endr
    reset_engine temp
    ret
end_function lb_aes_add_mac
