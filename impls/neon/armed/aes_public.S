/* void lb_aes_public_encrypt(const lb_aes_public_key *key, uint8_t *out, const uint8_t *in,
 *                            size_t blocks)
 *
 * AES-128 with the AES extension, four blocks at a time while there are four. `out` and `in` have
 * 16 * blocks bytes at any alignment, and may be equal. No stack. */
#include "lb_aes_rounds.inc"
#include "lb_arm64.inc"

key    .req x0
out    .req x1
in     .req x2
blocks .req x3

/* The round keys are in v16-v26. */
.macro encrypt states:vararg
.irp round_key, v16, v17, v18, v19, v20, v21, v22, v23, v24
    aes_round \round_key, \states
.endr
    aes_last_round v25, v26, \states
.endm

function lb_aes_public_encrypt
    ld1 {v16.16b, v17.16b, v18.16b, v19.16b}, [key], #64
    ld1 {v20.16b, v21.16b, v22.16b, v23.16b}, [key], #64
    ld1 {v24.16b, v25.16b, v26.16b}, [key]
    b 2f
1:  ld1 {v0.16b, v1.16b, v2.16b, v3.16b}, [in], #64
    encrypt v0, v1, v2, v3
    st1 {v0.16b, v1.16b, v2.16b, v3.16b}, [out], #64
2:  subs blocks, blocks, #4
    b.hs 1b
    adds blocks, blocks, #4
    b.eq 4f
3:  ld1 {v0.16b}, [in], #16
    encrypt v0
    st1 {v0.16b}, [out], #16
    subs blocks, blocks, #1
    b.ne 3b
4:  ret
end_function lb_aes_public_encrypt
