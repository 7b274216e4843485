/* AES-128 with one 1 KB table, on public data. */
#include "lb_aes_public.h"

static inline uint32_t aes_rotate(uint32_t word, unsigned bits) {
    return word << bits | word >> (32 - bits);
}

/* One output column from the four input columns that ShiftRows draws on. */
static inline uint32_t aes_column(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return lb_aes_table[a & 255] ^ aes_rotate(lb_aes_table[b >> 8 & 255], 8) ^
           aes_rotate(lb_aes_table[c >> 16 & 255], 16) ^ aes_rotate(lb_aes_table[d >> 24], 24);
}

static inline uint32_t aes_last_column(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return lb_aes_sbox(a) | lb_aes_sbox(b >> 8) << 8 | lb_aes_sbox(c >> 16) << 16 |
           lb_aes_sbox(d >> 24) << 24;
}

void lb_aes_public_encrypt(const lb_aes_public_key *key, uint8_t *out, const uint8_t *in,
                           size_t blocks) {
    for (; blocks > 0; blocks--, in += 16, out += 16) {
        const uint32_t *k = key->words;
        uint32_t a = lb_load32(in) ^ k[0], b = lb_load32(in + 4) ^ k[1];
        uint32_t c = lb_load32(in + 8) ^ k[2], d = lb_load32(in + 12) ^ k[3];
        for (k += 4; k < key->words + 40; k += 4) {
            uint32_t next_a = aes_column(a, b, c, d) ^ k[0];
            uint32_t next_b = aes_column(b, c, d, a) ^ k[1];
            uint32_t next_c = aes_column(c, d, a, b) ^ k[2];
            d = aes_column(d, a, b, c) ^ k[3];
            a = next_a;
            b = next_b;
            c = next_c;
        }
        lb_store32(out, aes_last_column(a, b, c, d) ^ k[0]);
        lb_store32(out + 4, aes_last_column(b, c, d, a) ^ k[1]);
        lb_store32(out + 8, aes_last_column(c, d, a, b) ^ k[2]);
        lb_store32(out + 12, aes_last_column(d, a, b, c) ^ k[3]);
    }
}
