/* Not standard: row i is Trivium's stream i of seedA. */
#include "lb_frodo_kernels.h"
#include "lb_trivium.h"

#include <string.h>

void lb_frodo_gen_init(lb_frodo_gen *gen, const uint8_t seed_a[LB_FRODO_SEED_A_BYTES]) {
    memcpy(gen->seed, seed_a, sizeof gen->seed);
}

void lb_frodo_gen_rows(const lb_frodo_gen *gen, uint16_t *a, uint16_t first, size_t rows) {
    for (uint16_t i = first; rows > 0; rows--, i++, a += LB_FRODO_N) {
        lb_trivium stream;
        lb_trivium_init_stream(&stream, gen->seed, i);
        lb_trivium_words(&stream, a, LB_FRODO_N);
    }
}
