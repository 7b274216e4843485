/* Ring-LWE's operations. */
#include "lb_rlwe.h"
#include "operation.h"

static int run_keygen(void *const *b) {
    return lb_rlwe_keygen(b[0], b[1], b[2]);
}

LB_OPERATION(keygen,
             {{"pk", LB_RLWE_PK_BYTES, LB_OUT},
              {"sk", LB_RLWE_SK_BYTES, LB_OUT},
              {"coins", LB_RLWE_COINS, LB_IN}},
             .run = run_keygen);

static int run_encrypt(void *const *b) {
    return lb_rlwe_encrypt(b[0], b[1], b[2], b[3]);
}

LB_OPERATION(encrypt,
             {{"ct", LB_RLWE_CT_BYTES, LB_OUT},
              {"pk", LB_RLWE_PK_BYTES, LB_IN},
              {"message", LB_RLWE_MESSAGE_BYTES, LB_IN},
              {"coins", LB_RLWE_COINS, LB_IN}},
             .run = run_encrypt);

static int run_decrypt(void *const *b) {
    return lb_rlwe_decrypt(b[0], b[1], b[2]);
}

LB_OPERATION(decrypt,
             {{"message", LB_RLWE_MESSAGE_BYTES, LB_OUT},
              {"ct", LB_RLWE_CT_BYTES, LB_IN},
              {"sk", LB_RLWE_SK_BYTES, LB_IN}},
             .run = run_decrypt);
