#include "lb_frodo_kernels.h"
#include "lb_m4_pack.h"

void lb_frodo_pack(uint8_t *out, const uint16_t *in, size_t count) {
    for (; count > 0; count -= 8, in += 8, out += LB_FRODO_LOG_Q) {
        lb_m4_pack_eight(out, in);
    }
}

void lb_frodo_unpack(uint16_t *out, const uint8_t *in, size_t count) {
    for (; count > 0; count -= 8, in += LB_FRODO_LOG_Q, out += 8) {
        lb_m4_unpack_eight(out, in);
    }
}
