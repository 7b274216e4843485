#include "api.h"

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    uint8_t coins[LB_FRODO_KEYGEN_COINS];
    int status = randombytes(coins, sizeof coins) == 0 ? lb_frodo_keygen(pk, sk, coins) : -1;
    lb_wipe(coins, sizeof coins);
    return status;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    uint8_t coins[LB_FRODO_ENCAPS_COINS];
    int status = randombytes(coins, sizeof coins) == 0 ? lb_frodo_encaps(ct, ss, pk, coins) : -1;
    lb_wipe(coins, sizeof coins);
    return status;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return lb_frodo_decaps(ss, ct, sk);
}
