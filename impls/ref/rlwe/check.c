#include "lb_rlwe_kernels.h"

uint8_t lb_rlwe_is_reduced(const uint8_t bytes[LB_RLWE_POLY_BYTES]) {
    uint16_t excess = 0;
    for (unsigned i = 0; i < LB_RLWE_N; i++) {
        uint16_t value = lb_load16(bytes + 2 * i);
        excess |= value | (uint16_t)(LB_RLWE_Q - 1u - value);
    }
    return (uint8_t)(1 - (excess >> 15));
}
