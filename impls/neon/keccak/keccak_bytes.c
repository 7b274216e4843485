/* Byte access to a state of plain little-endian lanes, sixteen bytes at a time. */
#include "lb_keccak.h"

#include <arm_neon.h>
#include <string.h>

void lb_keccak_xor(lb_keccak_state *state, size_t offset, const uint8_t *in, size_t length) {
    uint8_t *bytes = (uint8_t *)state->lanes + offset;
    for (; length >= 16; length -= 16, bytes += 16, in += 16) {
        vst1q_u8(bytes, veorq_u8(vld1q_u8(bytes), vld1q_u8(in)));
    }
    if (length >= 8) {
        vst1_u8(bytes, veor_u8(vld1_u8(bytes), vld1_u8(in)));
    }
    for (size_t i = length & 8; i < length; i++) {
        bytes[i] ^= in[i];
    }
}

void lb_keccak_extract(const lb_keccak_state *state, size_t offset, uint8_t *out, size_t length) {
    memcpy(out, (const uint8_t *)state->lanes + offset, length);
}
