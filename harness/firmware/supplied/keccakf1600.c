#include "keccakf1600.h"

#include "lb_supplied.h"

LB_SUPPLIED void KeccakF1600_StatePermute(uint64_t *state) {
    lb_keccak_permute((lb_keccak_state *)state);
}

LB_SUPPLIED void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data,
                                           unsigned int offset, unsigned int length) {
    lb_keccak_xor((lb_keccak_state *)state, offset, data, length);
}

LB_SUPPLIED void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data,
                                               unsigned int offset, unsigned int length) {
    lb_keccak_extract((lb_keccak_state *)state, offset, data, length);
}
