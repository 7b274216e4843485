/* The generator's state, and the calls between the sampler and AES in counter mode.
 *
 * aes_engine.S and aes256.S each have the generator's start and stop, and two routines with a
 * convention of their own. Their caller saves r2-r17 once and then leaves those to the cipher.
 * Both take X = state + BLOCK_END, clobber r0, r1, r24, r25 and Z, and keep r18-r23, Y and T.
 *
 *   lb_aes_ctr_resume   comes first, and keeps X
 *   lb_aes_ctr_block    puts the next block at the start of the state, and returns X there */
#include "../rlwe/steps.inc"

#define BLOCK_END 16
#define COUNTER 16 /* of the next block to encrypt, low byte first */
#define CIPHER 18  /* the cipher's own bytes */
#define USED (LB_RLWE_GENERATOR_BYTES - 1) /* bytes of the block that the sampler has taken */

/* Makes the block count as used up. `state` is an upper pair; clobbers r0 and Z. */
.macro mark_used_up state
    set_byte 0, BLOCK_END
    movw ZL, \state
    add_constant ZL, USED
    st Z, r0
.endm

/* The end of lb_rlwe_generator_stop. */
.macro wipe_state
    set_word 22, LB_RLWE_GENERATOR_BYTES
    jmp lb_wipe
.endm
