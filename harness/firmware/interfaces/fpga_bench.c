/* The FPGA test bench's own operations, which are never measured. */
#include "bench.h"
#include "operation.h"

static int run_disturb(void *const *b) {
    lb_bench_disturb(*(const uint8_t *)b[0], lb_load32(b[1]));
    return 0;
}

LB_OPERATION(disturb, {{"stalls", 1, LB_IN}, {"reset", 4, LB_IN}}, .run = run_disturb);

static int run_switching(void *const *b) {
    return lb_bench_switching(b[0], b[1], b[2], b[3]);
}

LB_OPERATION(switching,
             {{"trace", 2 * LB_TRACE_SAMPLES, LB_OUT | LB_WORDS},
              {"ct", LB_FRODO_CT_BYTES, LB_IN},
              {"sk", LB_FRODO_SK_BYTES, LB_IN},
              {"seed", LB_MASK_SEED_BYTES, LB_IN}},
             .run = run_switching);
