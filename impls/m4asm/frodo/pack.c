/* Packing a word at a time: the Cortex-M4 has REV, and single loads and stores at any alignment. */
#include "lb_frodo_kernels.h"

#include <string.h>

#if LB_FRODO_LOG_Q == 16
static void swap_bytes(uint8_t *out, const uint8_t *in, size_t count) {
    for (; count > 0; count -= 8) {
        for (unsigned i = 0; i < 4; i++, in += 4, out += 4) {
            uint32_t word;
            memcpy(&word, in, sizeof word);
            __asm__("rev16 %0, %0" : "+r"(word));
            memcpy(out, &word, sizeof word);
        }
    }
}

void lb_frodo_pack(uint8_t *out, const uint16_t *in, size_t count) {
    swap_bytes(out, (const uint8_t *)in, count);
}

void lb_frodo_unpack(uint16_t *out, const uint8_t *in, size_t count) {
    swap_bytes((uint8_t *)out, in, count);
}
#else
static inline uint32_t load_big_endian(const uint8_t *in) {
    uint32_t word;
    memcpy(&word, in, sizeof word);
    return __builtin_bswap32(word);
}

static inline void store_big_endian(uint8_t *out, uint32_t word) {
    word = __builtin_bswap32(word);
    memcpy(out, &word, sizeof word);
}

/* Eight entries are four pairs of 30 bits, in 15 bytes. The last word overlaps the one before. */
void lb_frodo_pack(uint8_t *out, const uint16_t *in, size_t count) {
    for (; count > 0; count -= 8, in += 8, out += 15) {
        uint32_t pairs[4]; /* in bits 31 to 2 */
        for (unsigned i = 0; i < 4; i++) {
            pairs[i] = (uint32_t)in[2 * i] << 17 | (uint32_t)(in[2 * i + 1] & 0x7FFF) << 2;
        }
        store_big_endian(out, pairs[0] | pairs[1] >> 30);
        store_big_endian(out + 4, pairs[1] << 2 | pairs[2] >> 28);
        store_big_endian(out + 8, pairs[2] << 4 | pairs[3] >> 26);
        store_big_endian(out + 11, pairs[2] << 28 | pairs[3] >> 2);
    }
}

void lb_frodo_unpack(uint16_t *out, const uint8_t *in, size_t count) {
    for (; count > 0; count -= 8, in += 15, out += 8) {
        uint32_t first = load_big_endian(in), second = load_big_endian(in + 4);
        uint32_t third = load_big_endian(in + 8);
        uint32_t pairs[4] = {first >> 2, first << 28 | second >> 4, second << 26 | third >> 6,
                             load_big_endian(in + 11)}; /* in bits 29 to 0 */
        for (unsigned i = 0; i < 4; i++) {
            out[2 * i] = pairs[i] >> 15 & 0x7FFF;
            out[2 * i + 1] = pairs[i] & 0x7FFF;
        }
    }
}
#endif
