/* Row i is SHAKE128(i || seedA), or in round 1 cSHAKE128(seedA) in domain 256 + i. Several rows run
 * side by side, so that a product needs a short piece of each and not the whole rows. */
#include "lb_m4_frodo.h"

#include <string.h>

void lb_m4_shake_rows_start(lb_keccak_state *states, size_t count, size_t first,
                            const uint8_t seed_a[LB_FRODO_SEED_A_BYTES]) {
    /* Keccak takes whole lanes fastest, so the input and its padding are laid out as such. */
    static const uint8_t last_lane[8] = {0, 0, 0, 0, 0, 0, 0, 0x80};
    const int round1 = LB_FRODO_VERSION == LB_FRODO_ROUND1;
    uint8_t input[24] = {0}, *seed = input + (round1 ? 0 : 2);
    memcpy(seed, seed_a, LB_FRODO_SEED_A_BYTES);
    seed[LB_FRODO_SEED_A_BYTES] = round1 ? LB_CSHAKE_SUFFIX : LB_SHAKE_SUFFIX;
    memset(states, 0, count * sizeof *states);
    for (size_t i = 0; i < count; i++) {
        if (round1) {
            uint8_t prefix[8] = LB_CSHAKE_HEADER(LB_SHAKE128_RATE);
            lb_store16(prefix + 6, (uint16_t)(256 + first + i));
            lb_keccak_xor(&states[i], 0, prefix, sizeof prefix);
            lb_keccak_permute(&states[i]);
        } else {
            lb_store16(input, (uint16_t)(first + i));
        }
        lb_keccak_xor(&states[i], 0, input, sizeof input);
        lb_keccak_xor(&states[i], LB_SHAKE128_RATE - 8, last_lane, 8);
    }
}

void lb_m4_shake_rows_next(lb_keccak_state *states, size_t count, uint16_t *tile, size_t stride,
                           size_t column, size_t width) {
    for (size_t done = 0; done < width;) {
        size_t offset = (column + done) % LB_M4_TILE;
        size_t step = lb_m4_min(width - done, LB_M4_TILE - offset);
        for (size_t i = 0; i < count; i++) {
            if (offset == 0) {
                lb_keccak_permute(&states[i]);
            }
            if (tile) {
                uint8_t *out = (uint8_t *)(tile + i * stride + done);
                lb_keccak_extract(&states[i], 2 * offset, out, 2 * step);
            }
        }
        done += step;
    }
}
