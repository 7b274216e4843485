/* void lb_rlwe_ntt(int16_t poly[N]);
 *
 * Changes r25:r24. Stack: 18 bytes. No branch or address depends on the values.
 *
 * `multiply` takes any unsigned value and gives one in (-q, q). So of a turn's four values, v2 and
 * v3 may be anything; v1 must be q away from both ends of [0, 2^16); and v0, which decides the
 * range of all four results, 2 q. 2^16 is 8.53 q for q = 7681 and 5.33 q for q = 12289.
 *
 *   q = 7681    v0 becomes              v1 becomes       results
 *   pass 1      [3 q, 4 q)              [q, 2 q)         (q, 6 q)
 *   passes 2-3  [3 q, 4.54 q)           unchanged        (q, 6.54 q)
 *   pass 4      [0, 1.54 q)             unchanged        (-2 q, 3.54 q), signed
 *
 *   q = 12289
 *   layer 1     [2 q, 3 q)                               (q, 4 q)
 *   pass 1      [2 q, 65,535 - 2 q]     unchanged        (0, 2^16)
 *   passes 2-3  the same                centred          (0, 2^16)
 *   pass 4      (-2^13, 2^13)           centred          (-2^15, 2^15), signed
 *
 * The last row needs the exact bound on a product, 255 q / 256. */
#include "pass.inc"

#define TWIDDLES lb_rlwe_forward_factors

.macro butterfly left, right, twiddle
    multiply scratch, \right, \twiddle
    movw \right, \left
    add_word \left, scratch
    sub_word \right, scratch
.endm

.macro two_layers
    butterfly v0, v2, first
    butterfly v1, v3, first
    butterfly v0, v1, second
    butterfly v2, v3, third
.endm

.macro last_two_layers
    load_flash first, 4
    butterfly v0, v2, first
    butterfly v1, v3, first
    load_flash first, 4
    butterfly v0, v1, first
    load_flash first, 4
    butterfly v2, v3, first
.endm

#if N == 256
.macro first_turn
    add_constant v0, 3*Q
    add_constant v1, Q
    two_layers
.endm

.macro middle_turn
    shrink v0
    add_constant v0, 3*Q
    two_layers
.endm

.macro last_turn
    shrink v0
    last_two_layers
.endm

function lb_rlwe_ntt
    begin_transform TWIDDLES
    pass first_turn, 128, TWIDDLES+12*1
    pass middle_turn, 32, TWIDDLES+12*(1+4)
    pass middle_turn, 8, TWIDDLES+12*(1+4+16)
    neighbour_pass last_turn
    restore_and_return 2
end_function lb_rlwe_ntt
#else
.macro first_layer
    add_constant v0, 2*Q
    butterfly v0, v1, first
.endm

.macro first_turn
    shrink v0
    add_constant v0, 2*Q
    two_layers
.endm

.macro middle_turn
    centre v1, scratch
    first_turn
.endm

.macro last_turn
    shrink_to_signed v0, third
    centre v1, scratch
    last_two_layers
.endm

function lb_rlwe_ntt
    begin_transform TWIDDLES
    load_flash first, 4
    halves_pass first_layer
    ldi reciprocal, RECIPROCAL
    pass first_turn, 128, TWIDDLES+4+12*2
    pass middle_turn, 32, TWIDDLES+4+12*(2+8)
    pass middle_turn, 8, TWIDDLES+4+12*(2+8+32)
    ldi scratch, ROUNDING
    mov third, scratch
    neighbour_pass last_turn
    restore_and_return 2
end_function lb_rlwe_ntt
#endif
