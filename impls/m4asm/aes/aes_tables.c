/* Builds, for one public key, the tables that lb_m4_aes.h describes. */
#include "lb_m4_aes.h"

#include <string.h>

LB_REQUIRE(offsets_of_the_assembly,
           offsetof(lb_m4_aes, fixed) == LB_M4_AES_FIXED && sizeof(lb_m4_aes) == LB_M4_AES_BOXES);

void lb_m4_aes_init(lb_m4_aes *aes, const uint8_t key[16]) {
    lb_aes_public_key expanded;
    lb_aes_public_expand(&expanded, key);
    memcpy(aes->table, lb_aes_table, sizeof aes->table);
    memcpy(aes->whitening, key, sizeof aes->whitening);
    for (unsigned c = 0; c < 4; c++) {
        for (unsigned round = 2; round <= 10; round++) {
            uint32_t word = expanded.words[4 * round + c];
            aes->keys[round - 2].columns[c] = lb_m4_rotate_bytes(word, round < 10 ? c : 0);
        }
        /* Columns 1 to 3 of a block are zero, so what they give in round 1 depends on the key only.
         * Byte -c of column 0 completes column c. */
        uint32_t column = lb_m4_rotate_bytes(expanded.words[4 + c], c);
        for (unsigned w = 1; w < 4; w++) {
            column ^= lb_m4_rotate_bytes(lb_aes_table[key[4 * w + ((w - c) & 3)]], w);
        }
        aes->round1[-c & 3] = column;
    }
}

void lb_m4_aes_init_tables(lb_m4_aes_tables *tables, const uint8_t key[16]) {
    lb_m4_aes *aes = &tables->base;
    lb_m4_aes_init(aes, key);
#if LB_M4_FOLDED
    for (unsigned box = 0; box < 16; box++) {
        unsigned w = box / 4, c = box % 4;
        uint32_t before = aes->keys[9 - 2].columns[w] >> 8 * ((2 * w - c) & 3);
        uint32_t after = aes->keys[10 - 2].columns[c] >> 8 * ((w - c) & 3);
        for (unsigned x = 0; x < 256; x++) {
            tables->boxes[box][x] = (uint8_t)(lb_aes_sbox(x ^ before) ^ after);
        }
    }
#endif
#if LB_M4_KEYED_ROUNDS
    for (unsigned round = 0; round < LB_M4_KEYED_ROUNDS; round++) {
        for (unsigned c = 0; c < 4; c++) {
            /* Tables 2 and 3 serve column 3, whose entries are rotated left by 24 bits in use. */
            uint32_t word = lb_m4_rotate_bytes(aes->keys[round + 1].columns[c], c / 2);
            for (unsigned x = 0; x < 256; x++) {
                tables->keyed[round][c][x] = aes->table[x] ^ word;
            }
        }
    }
#endif
}
