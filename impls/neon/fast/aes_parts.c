/* With X(i, j) the state after two rounds, X(i, j) = X(i, 0) ^ X(0, j) ^ X(0, 0). */
#include "aes_strips.h"

static inline uint8x16_t aes_round_key(const lb_aes_public_key *key, unsigned round) {
    return vreinterpretq_u8_u32(vld1q_u32(key->words + 4 * round));
}

static inline uint8x16_t aes_two_rounds(uint8x16_t key0, uint8x16_t key1, uint32x4_t block) {
    uint8x16_t state = vaesmcq_u8(vaeseq_u8(vreinterpretq_u8_u32(block), key0));
    return vaesmcq_u8(vaeseq_u8(state, key1));
}

static inline uint32x4_t aes_input(unsigned row, unsigned column) {
    return vsetq_lane_u32(row | column << 16, vdupq_n_u32(0), 0);
}

void lb_aes_strips_begin(lb_aes_strips *strips, unsigned first) {
    const uint8x16_t key0 = aes_round_key(&strips->key, 0), key1 = aes_round_key(&strips->key, 1);
    uint32x4_t block = aes_input(first, 0);
    for (unsigned i = 0; i < LB_STRIP_ROWS; i++, block = vaddq_u32(block, aes_input(1, 0))) {
        strips->row_parts[i] = aes_two_rounds(key0, key1, block);
    }
}

uint8x16_t lb_aes_column_part(const lb_aes_strips *strips, unsigned column) {
    const uint8x16_t key0 = aes_round_key(&strips->key, 0), key1 = aes_round_key(&strips->key, 1);
    uint8x16_t part = veorq_u8(aes_two_rounds(key0, key1, aes_input(0, column)),
                               aes_two_rounds(key0, key1, aes_input(0, 0)));
    return veorq_u8(part, aes_round_key(&strips->key, 2));
}
