#include "lb_rlwe_arithmetic.h"

void lb_rlwe_add_message(int16_t poly[LB_RLWE_N], const uint8_t message[LB_RLWE_MESSAGE_BYTES]) {
    for (unsigned i = 0; i < LB_RLWE_MESSAGE_BYTES; i++) {
        unsigned bits = message[i];
        for (unsigned j = 0; j < 8; j++, bits >>= 1, poly++) {
            /* The barrier hides that the mask has only two values, which could become a branch. */
            unsigned mask = 0u - (bits & 1);
            __asm__("" : "+r"(mask));
            *poly = lb_rlwe_lift((int16_t)(*poly - (int16_t)(mask & (LB_RLWE_Q + 1) / 2)));
        }
    }
}

void lb_rlwe_read_message(uint8_t message[LB_RLWE_MESSAGE_BYTES], const int16_t poly[LB_RLWE_N]) {
    for (unsigned i = 0; i < LB_RLWE_MESSAGE_BYTES; i++) {
        uint8_t bits = 0;
        for (unsigned j = 0; j < 8; j++) {
            int16_t d = lb_rlwe_lift(*poly++);
            uint16_t inside = (uint16_t)((LB_RLWE_Q / 4 - d) & (d - (LB_RLWE_Q - LB_RLWE_Q / 4)));
            bits = (uint8_t)(bits >> 1 | (inside >> 8 & 0x80));
        }
        message[i] = bits;
    }
}
