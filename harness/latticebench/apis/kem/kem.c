/* An external KEM, which gets its coins from the host through randombytes. */
#include "lb_entries.h"
#include "operation.h"

/* A request reads the last bytes of `coins`, so its offset tells the host its whole length: a
 * known-answer generator's output depends on that. */
#define COINS_BYTES (1UL << 24)
#define COINS {"coins", COINS_BYTES, LB_IN | LB_STREAM | LB_RANDOM}

/* As the code declares it: NIST's is passed in other registers than pqm4's. */
#ifdef LB_WIDE_RANDOMBYTES
typedef unsigned long long coins_length;
#else
typedef size_t coins_length;
#endif

int randombytes(uint8_t *output, coins_length n) {
    return lb_stream_read(0, (uint32_t)(COINS_BYTES - n), output, (size_t)n);
}

/* For code that brings PQClean's randombytes.h along. */
int PQCLEAN_randombytes(uint8_t *output, coins_length n) __attribute__((alias("randombytes")));

__attribute__((weak)) uint64_t hal_get_time(void) {
    return 0;
}

__attribute__((weak)) void hal_send_str(const char *in) {
    (void)in;
}

LB_OPERATION(keygen, {COINS, {"pk", LB_KEM_PK_BYTES, LB_OUT}, {"sk", LB_KEM_SK_BYTES, LB_OUT}},
             .run = lb_kem_keygen);

LB_OPERATION(encaps,
             {COINS,
              {"ct", LB_KEM_CT_BYTES, LB_OUT},
              {"ss", LB_KEM_SS_BYTES, LB_OUT},
              {"pk", LB_KEM_PK_BYTES, LB_IN}},
             .run = lb_kem_encaps);

/* Masked code draws randomness here too. */
LB_OPERATION(decaps,
             {{"masks", COINS_BYTES, LB_STREAM | LB_RANDOM},
              {"ss", LB_KEM_SS_BYTES, LB_OUT},
              {"ct", LB_KEM_CT_BYTES, LB_IN},
              {"sk", LB_KEM_SK_BYTES, LB_IN}},
             .run = lb_kem_decaps);
