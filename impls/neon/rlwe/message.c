/* A byte of the message is a vector of values, and lane i has its bit i. */
#include "arithmetic.h"

static const uint16_t lane_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};

void lb_rlwe_add_message(int16_t poly[LB_RLWE_N], const uint8_t message[LB_RLWE_MESSAGE_BYTES]) {
    for (size_t i = 0; i < LB_RLWE_MESSAGE_BYTES; i++, poly += 8) {
        uint16x8_t ones = vtstq_u16(vdupq_n_u16(message[i]), vld1q_u16(lane_bits));
        int16x8_t step = vandq_s16(vreinterpretq_s16_u16(ones), vdupq_n_s16((LB_RLWE_Q + 1) / 2));
        vst1q_s16(poly, vreinterpretq_s16_u8(encode(vsubq_s16(vld1q_s16(poly), step))));
    }
}

void lb_rlwe_read_message(uint8_t message[LB_RLWE_MESSAGE_BYTES], const int16_t poly[LB_RLWE_N]) {
    /* q is 1 modulo 4, so q / 4 < |d| < 3 q / 4 holds for (q - 1) / 2 sizes from (q + 3) / 4. */
    for (size_t i = 0; i < LB_RLWE_MESSAGE_BYTES; i++, poly += 8) {
        int16x8_t above = vsubq_s16(vabsq_s16(vld1q_s16(poly)), vdupq_n_s16((LB_RLWE_Q + 3) / 4));
        uint16x8_t ones = vcltq_u16(vreinterpretq_u16_s16(above), vdupq_n_u16(LB_RLWE_Q / 2));
        message[i] = (uint8_t)vaddvq_u16(vandq_u16(ones, vld1q_u16(lane_bits)));
    }
}
