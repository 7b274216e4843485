/* One Keccak-f[1600] permutation, on a state that is already in the backend's own form. */
#include "lb_keccak.h"
#include "operation.h"

#include <string.h>

static int load_state(void *const *b) {
    memset(b[1], 0, sizeof(lb_keccak_state));
    lb_keccak_xor(b[1], 0, b[0], 200);
    return 0;
}

static int run_permutation(void *const *b) {
    lb_keccak_permute(b[1]);
    return 0;
}

static int store_state(void *const *b) {
    lb_keccak_extract(b[1], 0, b[0], 200);
    return 0;
}

LB_OPERATION(keccak, {{"state", 200, LB_IN | LB_OUT}, {"lanes", sizeof(lb_keccak_state), LB_WORDS}},
             .before = load_state, .run = run_permutation, .after = store_state);
