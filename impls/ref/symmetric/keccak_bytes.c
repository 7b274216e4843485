/* Byte access to a state that holds its lanes as plain 64-bit numbers. */
#include "lb_keccak.h"

#include <string.h>

/* Byte i of the state is byte i ^ SWAP of its memory. */
#define SWAP (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0u : 7u)

void lb_keccak_xor(lb_keccak_state *state, size_t offset, const uint8_t *in, size_t length) {
    uint8_t *bytes = (uint8_t *)state->lanes;
    size_t end = offset + length;
    while (offset < end) {
        if (offset % 8 == 0 && end - offset >= 8) {
            state->lanes[offset / 8] ^= lb_load64(in);
            in += 8;
            offset += 8;
        } else {
            bytes[offset++ ^ SWAP] ^= *in++;
        }
    }
}

void lb_keccak_extract(const lb_keccak_state *state, size_t offset, uint8_t *out, size_t length) {
    const uint8_t *bytes = (const uint8_t *)state->lanes;
    if (SWAP == 0) {
        memcpy(out, bytes + offset, length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        out[i] = bytes[(offset + i) ^ SWAP];
    }
}
