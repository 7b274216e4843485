#include "lb_aes_public.h"

void lb_aes_public_expand(lb_aes_public_key *key, const uint8_t bytes[16]) {
    uint32_t *w = key->words;
    uint32_t round_constant = 1;
    for (unsigned i = 0; i < 4; i++) {
        w[i] = lb_load32(bytes + 4 * i);
    }
    for (unsigned i = 4; i < 44; i++) {
        uint32_t u = w[i - 1];
        if (i % 4 == 0) {
            u = lb_aes_sbox(u >> 8) | lb_aes_sbox(u >> 16) << 8 | lb_aes_sbox(u >> 24) << 16 |
                lb_aes_sbox(u) << 24;
            u ^= round_constant;
            round_constant = round_constant << 1 ^ (round_constant >> 7) * 0x11B;
        }
        w[i] = w[i - 4] ^ u;
    }
}
