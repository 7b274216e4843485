/* FrodoKEM with its keys and ciphertext on the host. A store's id is its buffer's number. */
#include "lb_frodo_stream.h"
#include "operation.h"

#define STORE(buffer) (&(const lb_frodo_store){lb_stream_read, lb_stream_write, buffer})

static int run_keygen(void *const *b) {
    return lb_frodo_stream_keygen(STORE(0), STORE(1), b[2]);
}

LB_OPERATION(keygen,
             {{"pk", LB_FRODO_PK_BYTES, LB_OUT | LB_STREAM},
              {"sk", LB_FRODO_SK_BYTES, LB_OUT | LB_STREAM},
              {"coins", LB_FRODO_KEYGEN_COINS, LB_IN}},
             .run = run_keygen);

static int run_encaps(void *const *b) {
    return lb_frodo_stream_encaps(STORE(0), b[1], STORE(2), b[3]);
}

LB_OPERATION(encaps,
             {{"ct", LB_FRODO_CT_BYTES, LB_OUT | LB_STREAM},
              {"ss", LB_FRODO_SECRET_BYTES, LB_OUT},
              {"pk", LB_FRODO_PK_BYTES, LB_IN | LB_STREAM},
              {"coins", LB_FRODO_ENCAPS_COINS, LB_IN}},
             .run = run_encaps);

static int run_decaps(void *const *b) {
    return lb_frodo_stream_decaps(b[0], STORE(1), STORE(2));
}

LB_OPERATION(decaps,
             {{"ss", LB_FRODO_SECRET_BYTES, LB_OUT},
              {"ct", LB_FRODO_CT_BYTES, LB_IN | LB_STREAM},
              {"sk", LB_FRODO_SK_BYTES, LB_IN | LB_STREAM}},
             .run = run_decaps);
