/* Packing eight entries a word at a time: the Cortex-M4 has REV, and single loads and stores at any
 * alignment. The entries are LB_ALIGNED, and `out` may equal `in`. */
#ifndef LB_M4_PACK_H
#define LB_M4_PACK_H

#include "lb_common.h"
#include "lb_frodo_params.h"

#include <string.h>

static inline uint32_t lb_m4_load_word(const void *in) {
    uint32_t word;
    memcpy(&word, in, sizeof word);
    return word;
}

static inline void lb_m4_store_word(void *out, uint32_t word) {
    memcpy(out, &word, sizeof word);
}

#if LB_FRODO_LOG_Q == 16
static inline void lb_m4_swap_bytes(uint8_t *out, const uint8_t *in) {
    uint32_t words[4];
    for (unsigned i = 0; i < 4; i++) {
        words[i] = lb_m4_load_word(in + 4 * i);
    }
    for (unsigned i = 0; i < 4; i++) {
        __asm__("rev16 %0, %0" : "+r"(words[i]));
        lb_m4_store_word(out + 4 * i, words[i]);
    }
}

static inline void lb_m4_pack_eight(uint8_t *out, const uint16_t *in) {
    lb_m4_swap_bytes(out, (const uint8_t *)in);
}

static inline void lb_m4_unpack_eight(uint16_t *out, const uint8_t *in) {
    lb_m4_swap_bytes((uint8_t *)out, in);
}
#else
/* Eight entries are four pairs of 30 bits, in 15 bytes. The last word overlaps the one before. */
static inline void lb_m4_pack_eight(uint8_t *out, const uint16_t *in) {
    uint32_t pairs[4]; /* in bits 31 to 2 */
    for (unsigned i = 0; i < 4; i++) {
        uint32_t word = lb_m4_load_word(in + 2 * i) & 0x7FFF7FFF;
        pairs[i] = word << 17 | word >> 16 << 2;
    }
    lb_m4_store_word(out, __builtin_bswap32(pairs[0] | pairs[1] >> 30));
    lb_m4_store_word(out + 4, __builtin_bswap32(pairs[1] << 2 | pairs[2] >> 28));
    lb_m4_store_word(out + 8, __builtin_bswap32(pairs[2] << 4 | pairs[3] >> 26));
    lb_m4_store_word(out + 11, __builtin_bswap32(pairs[2] << 28 | pairs[3] >> 2));
}

static inline void lb_m4_unpack_eight(uint16_t *out, const uint8_t *in) {
    uint32_t words[4];
    for (unsigned i = 0; i < 4; i++) {
        words[i] = __builtin_bswap32(lb_m4_load_word(in + (i < 3 ? 4 * i : 11)));
    }
    uint32_t pairs[4] = {words[0] >> 2, words[0] << 28 | words[1] >> 4,
                         words[1] << 26 | words[2] >> 6, words[3]}; /* in bits 29 to 0 */
    for (unsigned i = 0; i < 4; i++) {
        lb_m4_store_word(out + 2 * i, (pairs[i] << 16 | (pairs[i] >> 15 & 0x7FFF)) & 0x7FFF7FFF);
    }
}
#endif

#endif
