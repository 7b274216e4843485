/* Any ARMv8-A core. They differ too much to share cycles, so time is the number of instructions. */
#include "model.h"

static unsigned time_of(pipeline *state, const instruction *next) {
    (void)state;
    (void)next;
    return 1;
}

static unsigned taken(const instruction *branch) {
    (void)branch;
    return 0;
}

const model core_model = {.target = "aarch64",
                          .decode = arm64_decode,
                          .effects = &arm64_set,
                          .step = time_of,
                          .taken = taken};
