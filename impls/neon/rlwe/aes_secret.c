/* AES with the processor's instructions. The round keys are plain, one after another. */
#include "lb_aes_secret.h"

#include <arm_neon.h>
#include <string.h>

/* With four equal columns, ShiftRows does nothing. */
static uint32_t substitute_word(uint32_t word) {
    uint8x16_t columns = vreinterpretq_u8_u32(vdupq_n_u32(word));
    return vgetq_lane_u32(vreinterpretq_u32_u8(vaeseq_u8(columns, vdupq_n_u8(0))), 0);
}

int lb_aes_secret_expand(lb_aes_secret_key *key, const uint8_t *bytes, size_t length) {
    if (length != 16 && length != 24 && length != 32) {
        return -1;
    }
    uint8_t *schedule = (uint8_t *)key->round_keys;
    const size_t end = 4 * length + 112;
    uint32_t word = lb_load32(bytes + length - 4), round_constant = 1;
    key->rounds = (unsigned)length / 4 + 6;
    memcpy(schedule, bytes, length);
    for (size_t start = length; start < end; start += length) {
        word = substitute_word(word >> 8 | word << 24) ^ round_constant;
        round_constant = round_constant << 1 ^ (round_constant >> 7) * 0x11B;
        for (size_t i = 0; i < length; i += 4) {
            word = (i == 16 && length == 32 ? substitute_word(word) : word) ^
                   lb_load32(schedule + start + i - length);
            lb_store32(schedule + start + i, word);
        }
    }
    return 0;
}

/* Several blocks at once keep the AES unit busy. */
static inline __attribute__((always_inline)) void
encrypt_together(const lb_aes_secret_key *key, uint8_t *out, const uint8_t *in, size_t blocks) {
    const uint8_t *round_key = (const uint8_t *)key->round_keys;
    const uint8_t *last = round_key + 16 * key->rounds;
    uint8x16_t state[LB_AES_SECRET_BLOCKS];
    for (size_t i = 0; i < blocks; i++) {
        state[i] = vld1q_u8(in + 16 * i);
    }
    for (; round_key < last - 16; round_key += 16) {
        for (size_t i = 0; i < blocks; i++) {
            state[i] = vaesmcq_u8(vaeseq_u8(state[i], vld1q_u8(round_key)));
        }
    }
    const uint8x16_t before = vld1q_u8(round_key), after = vld1q_u8(last);
    for (size_t i = 0; i < blocks; i++) {
        vst1q_u8(out + 16 * i, veorq_u8(vaeseq_u8(state[i], before), after));
    }
}

void lb_aes_secret_encrypt(const lb_aes_secret_key *key, uint8_t *out, const uint8_t *in,
                           size_t blocks) {
    size_t done = 0;
    for (; blocks - done >= LB_AES_SECRET_BLOCKS; done += LB_AES_SECRET_BLOCKS) {
        encrypt_together(key, out + 16 * done, in + 16 * done, LB_AES_SECRET_BLOCKS);
    }
    for (; done < blocks; done++) {
        encrypt_together(key, out + 16 * done, in + 16 * done, 1);
    }
}
