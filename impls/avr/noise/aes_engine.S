/* AES-128 in counter mode on the XMEGA's engine; see generator.inc. The engine always works on the
 * block after the one being read, so nothing else may use it between start and stop. */
#include "generator.inc"

#define KEY CIPHER

.if LB_RLWE_GENERATOR_BYTES != KEY + 16 + 1
.error "LB_RLWE_GENERATOR_BYTES does not match the state"
.endif

key = 2 /* r2-r17, since every block overwrites the engine's copy */
counter = 24

/* Leaves Z at AES.STATUS. */
.macro await_engine
    set_word ZL, AES_STATUS
1:  ld r0, Z
    sbrs r0, AES_SRIF_bp
    rjmp 1b
.endm

/* void lb_rlwe_generator_start(lb_rlwe_generator *generator, const uint8_t coins[16]);
 *
 * Writes r25:r24 and reads r23:r22. Stack: none. */
function lb_rlwe_generator_start
    reset_engine r18
    mark_used_up 24
    movw ZL, r24
    adiw ZL, COUNTER
    ldi r18, 1
    st Z+, r18
    st Z+, r1
    movw XL, r22
    ldi r18, 16
1:  ld r0, X+
    st Z+, r0
    sts AES_KEY, r0
    sts AES_STATE, r1
    dec r18
    brne 1b
    ldi r18, AES_START_bm
    sts AES_CTRL, r18
    ret
end_function lb_rlwe_generator_start

/* void lb_rlwe_generator_stop(lb_rlwe_generator *generator);
 *
 * Writes r25:r24. Stack: none. It waits for the block under way, and its time depends on how long
 * ago the sampler asked for that block. */
function lb_rlwe_generator_stop
    await_engine
    reset_engine r18
    wipe_state
end_function lb_rlwe_generator_stop

function lb_aes_ctr_resume
    movw ZL, XL
    adiw ZL, KEY - BLOCK_END
.irp i, 0, 2, 4, 6, 8, 10, 12, 14
    load key+\i, Z
.endr
    ret
end_function lb_aes_ctr_resume

/* The engine is idle from the wait to the start, so everything else is done outside them. */
function lb_aes_ctr_block
    load counter, X
    sbiw XL, COUNTER + 2
    clr r1
    await_engine
    ldi ZL, lo8(AES_STATE)
.rept 16
    ld r0, Z
    st X+, r0
.endr
.rept 14
    st Z, r1
.endr
    st Z, counter+1
    st Z, counter
    ldi ZL, lo8(AES_KEY)
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    st Z, key+\i
.endr
    ldi ZL, AES_START_bm
    sts AES_CTRL, ZL
    adiw counter, 1
    store X, counter
    sbiw XL, COUNTER + 2
    ret
end_function lb_aes_ctr_block
