/* const uint8_t *lb_rlwe_generator_next(lb_rlwe_generator *generator);
 *
 * Changes r25:r24. Stack: 16 bytes, and the cipher's. */
#include "generator.inc"

function lb_rlwe_generator_next
    push_range 2, 17
    movw XL, r24
    adiw XL, BLOCK_END
    call lb_aes_ctr_resume
    call lb_aes_ctr_block
    movw r24, XL
    pop_range 2, 17
    clr r1
    ret
end_function lb_rlwe_generator_next
