/* void lb_keccak_permute(lb_keccak_state *state)
 *
 * Keccak-f[1600] with the SHA3 extension, in the low halves of the vector registers. The state is
 * 25 plain lanes, read and written. Stack: 64 bytes. */
#include "keccak.inc"
#include "round_sha3.inc"

state    .req x0
constant .req x1

.macro whole_state pair, single
    \pair d0, d1, [state]
    \pair d2, d3, [state, #16]
    \pair d4, d5, [state, #32]
    \pair d6, d7, [state, #48]
    \pair d8, d9, [state, #64]
    \pair d10, d11, [state, #80]
    \pair d12, d13, [state, #96]
    \pair d14, d15, [state, #112]
    \pair d16, d17, [state, #128]
    \pair d18, d19, [state, #144]
    \pair d20, d21, [state, #160]
    \pair d22, d23, [state, #176]
    \single d24, [state, #192]
.endm

function lb_keccak_permute
    push_vectors
    whole_state ldp, ldr
    vector_permute constant
    whole_state stp, str
    pop_vectors
    ret
end_function lb_keccak_permute
