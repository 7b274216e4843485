#include "aes_strips.h"

/* Three perfect shuffles of the 64 entries swap the three row bits with the three column bits. */
void lb_frodo_transpose(uint16_t out[64], const uint16_t *in) {
    uint16x8_t rows[4][8];
    for (unsigned i = 0; i < 8; i++) {
        rows[0][i] = vld1q_u16(in + i * LB_FRODO_N);
    }
    for (unsigned step = 0; step < 3; step++) {
        for (unsigned i = 0; i < 4; i++) {
            rows[step + 1][2 * i] = vzip1q_u16(rows[step][i], rows[step][i + 4]);
            rows[step + 1][2 * i + 1] = vzip2q_u16(rows[step][i], rows[step][i + 4]);
        }
    }
    for (unsigned i = 0; i < 8; i++) {
        vst1q_u16(out + 8 * i, rows[3][i]);
    }
}
