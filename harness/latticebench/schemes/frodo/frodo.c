/* FrodoKEM with its keys and ciphertext in RAM. */
#include "lb_frodo.h"
#include "operation.h"

static int run_keygen(void *const *b) {
    return lb_frodo_keygen(b[0], b[1], b[2]);
}

LB_OPERATION(keygen,
             {{"pk", LB_FRODO_PK_BYTES, LB_OUT},
              {"sk", LB_FRODO_SK_BYTES, LB_OUT},
              {"coins", LB_FRODO_KEYGEN_COINS, LB_IN}},
             .run = run_keygen);

static int run_encaps(void *const *b) {
    return lb_frodo_encaps(b[0], b[1], b[2], b[3]);
}

LB_OPERATION(encaps,
             {{"ct", LB_FRODO_CT_BYTES, LB_OUT},
              {"ss", LB_FRODO_SECRET_BYTES, LB_OUT},
              {"pk", LB_FRODO_PK_BYTES, LB_IN},
              {"coins", LB_FRODO_ENCAPS_COINS, LB_IN}},
             .run = run_encaps);

static int run_decaps(void *const *b) {
    return lb_frodo_decaps(b[0], b[1], b[2]);
}

LB_OPERATION(decaps,
             {{"ss", LB_FRODO_SECRET_BYTES, LB_OUT},
              {"ct", LB_FRODO_CT_BYTES, LB_IN},
              {"sk", LB_FRODO_SK_BYTES, LB_IN}},
             .run = run_decaps);
