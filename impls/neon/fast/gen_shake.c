/* Row i is SHAKE128(i || seedA). `rows` is a multiple of LB_SHAKE_WAYS, as LB_FRODO_ROWS is. */
#include "lb_frodo_kernels.h"
#include "lb_neon_shake.h"

#include <string.h>

#if LB_FRODO_VERSION == LB_FRODO_ROUND1 || LB_FRODO_ROWS % LB_SHAKE_WAYS != 0
#error "needs a version after round 1, and LB_FRODO_ROWS a multiple of LB_SHAKE_WAYS"
#endif

void lb_frodo_gen_init(lb_frodo_gen *gen, const uint8_t seed_a[LB_FRODO_SEED_A_BYTES]) {
    memcpy(gen->seed, seed_a, sizeof gen->seed);
}

void lb_frodo_gen_rows(const lb_frodo_gen *gen, uint16_t *a, uint16_t first, size_t rows) {
    lb_keccak_state states[LB_SHAKE_WAYS] = {0};
    for (size_t way = 0; way < LB_SHAKE_WAYS; way++) {
        uint8_t *block = (uint8_t *)states[way].lanes;
        memcpy(block + 2, gen->seed, sizeof gen->seed);
        block[2 + sizeof gen->seed] = LB_SHAKE_SUFFIX;
        block[LB_SHAKE128_RATE - 1] = 0x80;
    }
    for (size_t i = 0; i < rows; i += LB_SHAKE_WAYS) {
        for (size_t way = 0; way < LB_SHAKE_WAYS; way++) {
            lb_store16((uint8_t *)states[way].lanes, (uint16_t)(first + i + way));
        }
        lb_shake_rows(a + i * LB_FRODO_N, states);
    }
}
