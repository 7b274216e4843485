/* Noise in little memory: passed over, packed, or kept in compact tiles. */
#include "lb_small.h"

#include <string.h>

#define CHUNK 64

void lb_small_skip(lb_frodo_noise *noise, size_t entries) {
    size_t position = noise->position + 2 * entries;
    for (; position > LB_FRODO_RATE; position -= LB_FRODO_RATE) {
        lb_keccak_permute(&noise->state);
    }
    noise->position = (uint8_t)position;
}

void lb_small_draw_packed(lb_frodo_noise *noise, uint8_t *out, size_t count) {
    LB_ALIGNED uint16_t entries[CHUNK];
    for (size_t done = 0; done < count; done += CHUNK) {
        size_t step = lb_m4_min(CHUNK, count - done);
        lb_frodo_noise_draw(noise, entries, step);
        lb_frodo_pack(out + LB_SMALL_PACKED(done), entries, step);
    }
    lb_wipe(entries, sizeof entries);
}

/* Adds row k of as many tiles as `count` entries fill. */
static void compress(lb_small_tile *tiles, size_t k, const uint16_t *entries, size_t count) {
    for (size_t m = 4 * k; m < 4 * k + 4; m++, entries += 2) {
        size_t word = m / LB_SMALL_FIELDS, shift = m % LB_SMALL_FIELDS * LB_SMALL_BITS;
        for (size_t t = 0; t < count / 8; t++) {
            uint32_t pair;
            memcpy(&pair, entries + 8 * t, sizeof pair);
            /* Cut to BITS bits, adding BIAS flips the top bit. */
            tiles[t].words[word] |= ((pair & LB_SMALL_MASK) ^ LB_SMALL_BIAS) << shift;
        }
    }
}

void lb_small_gather(const lb_small_span *span, lb_frodo_noise *noise) {
    LB_ALIGNED uint16_t entries[CHUNK];
    memset(span->tiles, 0, span->width / 8 * sizeof *span->tiles);
    for (size_t k = 0; k < 8; k++) {
        lb_small_skip(noise, k ? LB_FRODO_N - span->width : 0);
        for (size_t done = 0; done < span->width; done += CHUNK) {
            size_t step = lb_m4_min(CHUNK, span->width - done);
            lb_frodo_noise_draw(noise, entries, step);
            compress(span->tiles + done / 8, k, entries, step);
        }
    }
    lb_wipe(entries, sizeof entries);
}

void lb_small_expand(uint16_t entries[64], const lb_small_tile *tile) {
    for (size_t m = 0; m < 32; m++) {
        uint32_t word = tile->words[m / LB_SMALL_FIELDS];
        uint32_t pair = word >> m % LB_SMALL_FIELDS * LB_SMALL_BITS & LB_SMALL_MASK;
        entries[2 * m] = (uint16_t)(pair - LB_SMALL_BIAS);
        entries[2 * m + 1] = (uint16_t)((pair >> 16) - LB_SMALL_BIAS);
    }
}
