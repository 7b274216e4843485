/* Entries j .. j + 7 of row i are the encryption of the words i, j, 0, ..., 0. */
#include "lb_frodo_kernels.h"

#include <string.h>

void lb_frodo_gen_init(lb_frodo_gen *gen, const uint8_t seed_a[LB_FRODO_SEED_A_BYTES]) {
    lb_aes_public_expand(&gen->key, seed_a);
}

void lb_frodo_gen_rows(const lb_frodo_gen *gen, uint16_t *a, uint16_t first, size_t rows) {
    uint8_t *blocks = (uint8_t *)a;
    memset(blocks, 0, 2 * rows * LB_FRODO_N);
    for (size_t i = 0; i < rows; i++) {
        for (uint16_t j = 0; j < LB_FRODO_N; j += 8) {
            uint8_t *block = blocks + 2 * (i * LB_FRODO_N + j);
            lb_store16(block, (uint16_t)(first + i));
            lb_store16(block + 2, j);
        }
    }
    lb_aes_public_encrypt(&gen->key, blocks, blocks, rows * (LB_FRODO_N / 8));
    lb_little_endian(a, rows * LB_FRODO_N);
}
