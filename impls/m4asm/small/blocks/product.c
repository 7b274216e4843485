/* S' * A in little memory, with A from AES. A strip of eight columns can be made alone, so 8 x 8
 * entries of the product are finished at a time, and A is made once. */
#include "lb_small.h"

/* strip.S */
void lb_small_strip(const lb_m4_aes *aes, uint16_t sums[64], const lb_small_tile *secret,
                    size_t first, size_t end);

static void add_strip(lb_m4_aes *aes, uint16_t sums[64], const lb_small_span *secret,
                      size_t column) {
    for (size_t done = 0; done < secret->width;) {
        size_t row = secret->first + done, step = lb_m4_min(secret->width - done, 256 - row % 256);
        aes->fixed = lb_m4_aes_with(aes, aes->keys[0], 2, column);
        aes->fixed = lb_m4_aes_xor(aes->fixed, lb_m4_aes_part(aes, 1, row >> 8));
        lb_small_strip(aes, sums, secret->tiles + done / 8, row % 256, row % 256 + step);
        done += step;
    }
}

void lb_small_add_sa(const lb_small_window *window, const lb_small_span *secret,
                     const uint8_t *seed_a) {
    LB_ALIGNED uint16_t sums[64];
    lb_m4_aes aes;
    lb_m4_aes_init(&aes, seed_a);
    for (size_t column = window->first; column < window->first + window->width; column += 8) {
        lb_small_load(sums, window, column);
        add_strip(&aes, sums, secret, column);
        lb_small_store(window, column, sums);
    }
    lb_wipe(sums, sizeof sums);
}

/* Compares the columns of c1 that a span of E' covers. */
static LB_SMALL_STEP uint8_t check_c1(const uint8_t *c1, const lb_small_span *secret,
                                      const lb_small_span *errors, const uint8_t *seed_a) {
    LB_ALIGNED uint16_t sums[64];
    uint8_t difference = 0, *packed = (uint8_t *)sums;
    lb_m4_aes aes;
    lb_m4_aes_init(&aes, seed_a);
    for (size_t done = 0; done < errors->width; done += 8) {
        size_t column = errors->first + done;
        lb_small_expand(sums, &errors->tiles[done / 8]);
        add_strip(&aes, sums, secret, column);
        lb_frodo_pack(packed, sums, 64);
        for (size_t k = 0; k < 8; k++) {
            const uint8_t *received = c1 + LB_SMALL_PACKED(k * LB_FRODO_N + column);
            difference |= lb_difference(packed + k * LB_FRODO_LOG_Q, received, LB_FRODO_LOG_Q);
        }
    }
    lb_wipe(sums, sizeof sums);
    return difference;
}

static LB_SMALL_STEP uint8_t check_c2(const uint8_t *c2, const lb_small_span *secret,
                                      lb_frodo_noise *noise, const uint8_t *pk, const uint8_t *mu) {
    uint8_t again[LB_FRODO_C2_BYTES];
    lb_small_start_c2(again, noise, mu);
    lb_small_add_sb(again, secret, pk);
    uint8_t difference = lb_difference(again, c2, sizeof again);
    lb_wipe(again, sizeof again);
    return difference;
}

/* E' comes row by row but is needed by columns, so each span costs a run through it. The noise goes
 * from this span's first entry to the next one's, or after the last span to E''. */
static LB_SMALL_STEP void next_errors(const lb_small_span *errors, lb_frodo_noise *noise) {
    lb_frodo_noise start = *noise;
    lb_small_gather(errors, noise);
    if (errors->first + errors->width < LB_FRODO_N) {
        *noise = start;
        lb_small_skip(noise, errors->width);
    }
    lb_wipe(&start, sizeof start);
}

uint8_t lb_small_check(const uint8_t *ct, const uint8_t *pk, const uint8_t *seed_se,
                       const uint8_t *mu) {
    lb_small_tile tiles[(LB_FRODO_N + LB_SMALL_CHECKED) / 8];
    const lb_small_span secret = {tiles, 0, LB_FRODO_N};
    lb_small_span errors = {tiles + LB_FRODO_N / 8, 0, 0};
    uint8_t difference = 0;
    lb_frodo_noise noise;
    lb_frodo_noise_begin(&noise, LB_FRODO_NOISE_SP, seed_se);
    lb_small_gather(&secret, &noise);
    for (; errors.first < LB_FRODO_N; errors.first += errors.width) {
        errors.width = lb_m4_min(LB_SMALL_CHECKED, LB_FRODO_N - errors.first);
        next_errors(&errors, &noise);
        difference |= check_c1(ct, &secret, &errors, pk);
    }
    difference |= check_c2(ct + LB_FRODO_C1_BYTES, &secret, &noise, pk, mu);
    lb_wipe(tiles, sizeof tiles);
    lb_wipe(&noise, sizeof noise);
    return difference;
}
