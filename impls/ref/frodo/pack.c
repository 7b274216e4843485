/* Eight entries take LOG_Q bytes. With 15 bits, entry j of a group starts j bits before byte 2j. */
#include "lb_frodo_kernels.h"

#define BITS LB_FRODO_LOG_Q
#define MASK (0xFFFFu >> (16 - BITS))

void lb_frodo_pack(uint8_t *out, const uint16_t *in, size_t count) {
    for (; count > 0; count -= 8, in += 8, out += BITS) {
        for (unsigned j = 0; j < 8; j++) {
            unsigned pair = in[j];
            if (BITS == 15) {
                unsigned next = j < 7 ? in[j + 1] & MASK : 0;
                pair = pair << (j + 1) | next >> (14 - j);
            }
            out[2 * j] = (uint8_t)(pair >> 8);
            if (2 * j + 1 < BITS) {
                out[2 * j + 1] = (uint8_t)pair;
            }
        }
    }
}

void lb_frodo_unpack(uint16_t *out, const uint8_t *in, size_t count) {
    for (; count > 0; count -= 8, in += BITS, out += 8) {
        unsigned previous = 0;
        for (unsigned j = 0; j < 8; j++) {
            unsigned pair = (unsigned)in[2 * j] << 8 | (2 * j + 1 < BITS ? in[2 * j + 1] : 0);
            unsigned entry = BITS == 15 ? previous << (15 - j) | pair >> (j + 1) : pair;
            out[j] = (uint16_t)(entry & MASK);
            previous = pair;
        }
    }
}
