/* Bitsliced AES. Slice i holds bit i of every byte of BLOCKS blocks, at bit position
 * (4 * row + column) * BLOCKS + block.
 *
 * ShiftRows is never done (Adomnicai and Peyrin's "fixslicing"): after r rounds, row i lies i * r
 * columns to the right of its place, and MixColumns and the round keys allow for that. */
#include "aes_secret_sbox.h"

#include <string.h>

#define BLOCKS LB_AES_SECRET_BLOCKS
#define WIDTH (16 * BLOCKS)
#define ONES ((lb_aes_slice) - 1)
#define EACH_BYTE (ONES / 255)
#define EACH_ROW (ONES / (ONES >> 12 * BLOCKS))

/* The rotations and masks must become constants at every optimisation level. */
#define INLINE static inline __attribute__((always_inline))

/* Exchanges the bits of b under `mask` with the bits of a that lie `distance` higher. */
INLINE void exchange(lb_aes_slice *a, lb_aes_slice *b, lb_aes_slice mask, unsigned distance) {
    lb_aes_slice difference = (*a >> distance ^ *b) & mask;
    *b ^= difference;
    *a ^= difference << distance;
}

/* Exchanges the number of a word with the number of a bit within its byte. */
static void transpose(lb_aes_slice s[8]) {
    for (unsigned i = 0; i < 8; i += 4) {
        exchange(&s[i], &s[i + 1], 0x55 * EACH_BYTE, 1);
        exchange(&s[i + 2], &s[i + 3], 0x55 * EACH_BYTE, 1);
        exchange(&s[i], &s[i + 2], 0x33 * EACH_BYTE, 2);
        exchange(&s[i + 1], &s[i + 3], 0x33 * EACH_BYTE, 2);
    }
    for (unsigned i = 0; i < 4; i++) {
        exchange(&s[i], &s[i + 4], 0x0F * EACH_BYTE, 4);
    }
}

/* Before the transposition, a word is one column, or columns c and c + 2 with bytes interleaved. */
#if BLOCKS == 2
INLINE lb_aes_slice load_word(const uint8_t *column) {
    return lb_load32(column);
}

INLINE void store_word(uint8_t *column, lb_aes_slice word) {
    lb_store32(column, word);
}
#else
INLINE lb_aes_slice load_word(const uint8_t *column) {
    lb_aes_slice word = lb_load32(column) | (uint64_t)lb_load32(column + 8) << 32;
    exchange(&word, &word, 0xFFFF0000, 16);
    exchange(&word, &word, 0xFF000000FF00, 8);
    return word;
}

INLINE void store_word(uint8_t *column, lb_aes_slice word) {
    exchange(&word, &word, 0xFF000000FF00, 8);
    exchange(&word, &word, 0xFFFF0000, 16);
    lb_store32(column, (uint32_t)word);
    lb_store32(column + 8, (uint32_t)(word >> 32));
}
#endif

INLINE lb_aes_slice rotate(lb_aes_slice x, unsigned distance) {
    return x >> distance % WIDTH | x << (WIDTH - distance) % WIDTH;
}

/* Each byte takes the value of the one `rows` below it and `columns` to its right, cyclically. */
INLINE lb_aes_slice neighbour(lb_aes_slice x, unsigned rows, unsigned columns) {
    lb_aes_slice unwrapped = (ONES >> (12 + columns) * BLOCKS) * EACH_ROW;
    return (rotate(x, (4 * rows + columns) * BLOCKS) & unwrapped) |
           (rotate(x, (4 * rows - 4 + columns) * BLOCKS) & ~unwrapped);
}

/* One slice of MixColumns, 2 (a + b) + b + (c + d), and of AddRoundKey. `doubled` is this slice of
 * 2 (a + b); the result is this slice of a + b, which the next slice of the double needs. */
INLINE lb_aes_slice mix_slice(lb_aes_slice *a, lb_aes_slice doubled, lb_aes_slice key,
                              unsigned lag) {
    lb_aes_slice b = neighbour(*a, 1, lag), sum = *a ^ b;
    *a = doubled ^ b ^ neighbour(sum, 2, 2 * lag % 4) ^ key;
    return sum;
}

INLINE void mix_columns(lb_aes_slice s[8], const lb_aes_slice key[8], unsigned lag) {
    lb_aes_slice top = s[7] ^ neighbour(s[7], 1, lag);
    lb_aes_slice sum = mix_slice(&s[0], top, key[0], lag);
    sum = mix_slice(&s[1], sum ^ top, key[1], lag);
    sum = mix_slice(&s[2], sum, key[2], lag);
    sum = mix_slice(&s[3], sum ^ top, key[3], lag);
    sum = mix_slice(&s[4], sum ^ top, key[4], lag);
    sum = mix_slice(&s[5], sum, key[5], lag);
    sum = mix_slice(&s[6], sum, key[6], lag);
    mix_slice(&s[7], sum, key[7], lag);
}

static void encrypt_slices(const lb_aes_secret_key *key, lb_aes_slice s[8]) {
    for (unsigned i = 0; i < 8; i++) {
        s[i] ^= key->round_keys[0][i];
    }
    for (unsigned round = 1; round < key->rounds; round++) {
        const lb_aes_slice *round_key = key->round_keys[round];
        substitute(s);
        if (round % 4 == 1) {
            mix_columns(s, round_key, 1);
        } else if (round % 4 == 2) {
            mix_columns(s, round_key, 2);
        } else if (round % 4 == 3) {
            mix_columns(s, round_key, 3);
        } else {
            mix_columns(s, round_key, 0);
        }
    }
    substitute(s);
    /* After 10 or 14 rounds, rows 1 and 3 lie two columns from their place; after 12, none does. */
    const lb_aes_slice left_of_odd_rows =
        (ONES >> 14 * BLOCKS << 4 * BLOCKS) * (1 + ((lb_aes_slice)1 << 8 * BLOCKS));
    lb_aes_slice misplaced = key->rounds % 4 ? left_of_odd_rows : 0;
    for (unsigned i = 0; i < 8; i++) {
        lb_aes_slice slice = s[i] ^ key->round_keys[key->rounds][i];
        exchange(&slice, &slice, misplaced, 2 * BLOCKS);
        s[i] = slice;
    }
}

void lb_aes_secret_encrypt(const lb_aes_secret_key *key, uint8_t *out, const uint8_t *in,
                           size_t blocks) {
    lb_aes_slice s[8] = {0};
    while (blocks > 0) {
        unsigned count = blocks < BLOCKS ? (unsigned)blocks : BLOCKS;
        for (unsigned block = 0; block < count; block++, in += 16) {
            for (unsigned column = 0; column < 8 / BLOCKS; column++) {
                s[column * BLOCKS + block] = load_word(in + 4 * column);
            }
        }
        transpose(s);
        encrypt_slices(key, s);
        transpose(s);
        for (unsigned block = 0; block < count; block++, out += 16) {
            for (unsigned column = 0; column < 8 / BLOCKS; column++) {
                store_word(out + 4 * column, s[column * BLOCKS + block]);
            }
        }
        blocks -= count;
    }
    lb_wipe(s, sizeof s);
}

static uint32_t substitute_word(uint32_t word) {
    lb_aes_slice s[8];
    for (unsigned i = 0; i < 8; i++, word >>= 1) {
        s[i] = word;
    }
    substitute(s);
    word = 0;
    for (unsigned i = 8; i-- > 0;) {
        word = word << 1 | ((uint32_t)s[i] & 0x01010101);
    }
    lb_wipe(s, sizeof s);
    return word ^ 0x63636363;
}

/* The S-box's 0x63 passes through MixColumns unchanged, so the round keys can add it. */
static void slice_round_key(lb_aes_slice s[8], const uint8_t bytes[16], unsigned round) {
    uint8_t lagging[16];
    for (unsigned i = 0; i < 16; i++) {
        lagging[(i + 4 * round * i) % 16] = bytes[i] ^ (round > 0 ? 0x63 : 0);
    }
    for (unsigned i = 0; i < 8; i++) {
        s[i] = load_word(lagging + 4 * (i / BLOCKS));
    }
    transpose(s);
    lb_wipe(lagging, sizeof lagging);
}

int lb_aes_secret_expand(lb_aes_secret_key *key, const uint8_t *bytes, size_t length) {
    if (length != 16 && length != 24 && length != 32) {
        return -1;
    }
    uint8_t schedule[15 * 16];
    unsigned round_constant = 1;
    key->rounds = (unsigned)length / 4 + 6;
    memcpy(schedule, bytes, length);
    for (size_t i = length, phase = 0; i < 16 * (key->rounds + 1); i += 4) {
        uint32_t word = lb_load32(schedule + i - 4);
        if (phase == 0) {
            word = substitute_word(word >> 8 | word << 24) ^ round_constant;
            round_constant = round_constant << 1 ^ (round_constant >> 7) * 0x11B;
        } else if (phase == 16 && length == 32) {
            word = substitute_word(word);
        }
        lb_store32(schedule + i, lb_load32(schedule + i - length) ^ word);
        phase = phase + 4 == length ? 0 : phase + 4;
    }
    for (unsigned round = 0; round <= key->rounds; round++) {
        slice_round_key(key->round_keys[round], schedule + 16 * round, round);
    }
    lb_wipe(schedule, sizeof schedule);
    return 0;
}
