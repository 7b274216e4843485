/* Row i is SHAKE128(i || seedA), or in round 1 cSHAKE128(seedA) in domain 256 + i. */
#include "lb_frodo_kernels.h"
#include "lb_keccak.h"

#include <string.h>

void lb_frodo_gen_init(lb_frodo_gen *gen, const uint8_t seed_a[LB_FRODO_SEED_A_BYTES]) {
    memcpy(gen->seed, seed_a, sizeof gen->seed);
}

void lb_frodo_gen_rows(const lb_frodo_gen *gen, uint16_t *a, uint16_t first, size_t rows) {
    for (uint16_t i = first; rows > 0; rows--, i++, a += LB_FRODO_N) {
        lb_sponge sponge;
        if (LB_FRODO_VERSION == LB_FRODO_ROUND1) {
            lb_sponge_init_cshake(&sponge, LB_SHAKE128_RATE, (uint16_t)(256 + i));
        } else {
            uint8_t index[2];
            lb_store16(index, i);
            lb_sponge_init(&sponge, LB_SHAKE128_RATE, LB_SHAKE_SUFFIX);
            lb_sponge_absorb(&sponge, index, sizeof index);
        }
        lb_sponge_absorb(&sponge, gen->seed, sizeof gen->seed);
        lb_sponge_finish(&sponge);
        lb_sponge_squeeze(&sponge, (uint8_t *)a, 2 * LB_FRODO_N);
        lb_little_endian(a, LB_FRODO_N);
    }
}
