#include "lb_keccak.h"

#include <string.h>

void lb_sponge_init(lb_sponge *sponge, uint8_t rate, uint8_t suffix) {
    memset(&sponge->state, 0, sizeof sponge->state);
    sponge->rate = rate;
    sponge->position = 0;
    sponge->suffix = suffix;
}

void lb_sponge_init_cshake(lb_sponge *sponge, uint8_t rate, uint16_t domain) {
    uint8_t prefix[8] = LB_CSHAKE_HEADER(rate);
    lb_store16(prefix + 6, domain);
    lb_sponge_init(sponge, rate, LB_CSHAKE_SUFFIX);
    lb_keccak_xor(&sponge->state, 0, prefix, sizeof prefix);
    sponge->position = rate;
}

/* Permutes if the block is used up, and returns how much of `wanted` fits in the block. */
static inline size_t sponge_room(lb_sponge *sponge, size_t wanted) {
    if (sponge->position == sponge->rate) {
        lb_keccak_permute(&sponge->state);
        sponge->position = 0;
    }
    size_t room = (size_t)(sponge->rate - sponge->position);
    return wanted < room ? wanted : room;
}

void lb_sponge_absorb(lb_sponge *sponge, const uint8_t *in, size_t length) {
    while (length > 0) {
        size_t step = sponge_room(sponge, length);
        lb_keccak_xor(&sponge->state, sponge->position, in, step);
        sponge->position = (uint8_t)(sponge->position + step);
        in += step;
        length -= step;
    }
}

void lb_sponge_finish(lb_sponge *sponge) {
    const uint8_t last = 0x80;
    lb_sponge_absorb(sponge, &sponge->suffix, 1);
    lb_keccak_xor(&sponge->state, sponge->rate - 1u, &last, 1);
    sponge->position = sponge->rate;
}

void lb_sponge_squeeze(lb_sponge *sponge, uint8_t *out, size_t length) {
    while (length > 0) {
        size_t step = sponge_room(sponge, length);
        lb_keccak_extract(&sponge->state, sponge->position, out, step);
        sponge->position = (uint8_t)(sponge->position + step);
        out += step;
        length -= step;
    }
}
