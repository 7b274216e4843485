/* What the test bench offers besides the three operations of lb_frodo.h. */
#ifndef LB_BENCH_H
#define LB_BENCH_H

#include "lb_frodo_params.h"

#include <stdint.h>

#define LB_MASK_SEED_BYTES 16

/* Clocks of B'S for two shares, and of the pipeline around them. */
#define LB_TRACE_SAMPLES (2 * 8 * LB_FRODO_ENTRIES / LB_FPGA_MULTIPLIERS + 32)

/* From now on, each port stalls on `stalls` of 256 clocks. Unless `reset_at` is 0, each operation
 * first runs on other input for that many clocks, and is then reset. */
void lb_bench_disturb(uint8_t stalls, uint32_t reset_at);

/* Decapsulates as far as the end of B'S, and gives the number of register bits that switch on each
 * clock of that product; later samples are 0. An unmasked core has no use for the seed. */
int lb_bench_switching(uint16_t trace[LB_TRACE_SAMPLES], const uint8_t *ct, const uint8_t *sk,
                       const uint8_t mask_seed[LB_MASK_SEED_BYTES]);

#endif
