/* No tap is below position 66, so 32 steps are one step on words. */
#include "lb_trivium.h"

#include <string.h>

#define WARM_UP_STEPS 1152

/* What position `position` (from 1, the newest) of a register holds in the next 32 steps. No
 * position is a multiple of 32. */
#define TAP(words, position) tap(words, 8 * sizeof(words) - (position))

static inline uint32_t tap(const uint32_t *words, unsigned bit) {
    return words[bit / 32] >> bit % 32 | words[bit / 32 + 1] << (32 - bit % 32);
}

void lb_trivium_words(lb_trivium *state, uint16_t *out, size_t count) {
    lb_trivium s = *state;
    for (; count > 0; count -= 2, out += 2) {
        uint32_t x = TAP(s.a, 66) ^ TAP(s.a, 93);
        uint32_t y = TAP(s.b, 69) ^ TAP(s.b, 84);
        uint32_t z = TAP(s.c, 66) ^ TAP(s.c, 111);
        out[0] = (uint16_t)(x ^ y ^ z);
        out[1] = (uint16_t)((x ^ y ^ z) >> 16);
        s = (lb_trivium){
            {s.a[1], s.a[2], z ^ (TAP(s.c, 109) & TAP(s.c, 110)) ^ TAP(s.a, 69)},
            {s.b[1], s.b[2], x ^ (TAP(s.a, 91) & TAP(s.a, 92)) ^ TAP(s.b, 78)},
            {s.c[1], s.c[2], s.c[3], y ^ (TAP(s.b, 82) & TAP(s.b, 83)) ^ TAP(s.c, 87)},
        };
    }
    *state = s;
}

/* Puts 80 bits into positions 1 to 80, top bit first. */
static void load(uint32_t words[3], const uint8_t bytes[10]) {
    words[0] = (uint32_t)lb_load16(bytes) << 16;
    words[1] = lb_load32(bytes + 2);
    words[2] = lb_load32(bytes + 6);
}

void lb_trivium_init(lb_trivium *state, const uint8_t key[LB_TRIVIUM_KEY_BYTES],
                     const uint8_t iv[LB_TRIVIUM_IV_BYTES]) {
    uint16_t discarded[WARM_UP_STEPS / 16];
    *state = (lb_trivium){.c = {(uint32_t)7 << (128 - 111)}}; /* positions 109 to 111 */
    load(state->a, key);
    load(state->b, iv);
    lb_trivium_words(state, discarded, WARM_UP_STEPS / 16);
    lb_wipe(discarded, sizeof discarded);
}

void lb_trivium_init_stream(lb_trivium *state, const uint8_t seed[16], uint16_t index) {
    uint8_t iv[LB_TRIVIUM_IV_BYTES] = {0};
    memcpy(iv, seed + LB_TRIVIUM_KEY_BYTES, 16 - LB_TRIVIUM_KEY_BYTES);
    lb_store16(iv + 16 - LB_TRIVIUM_KEY_BYTES, index);
    lb_trivium_init(state, seed, iv);
    lb_wipe(iv, sizeof iv);
}
