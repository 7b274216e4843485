#include "lb_frodo_steps.h"

#include <string.h>

#define ROUND1 (LB_FRODO_VERSION == LB_FRODO_ROUND1)

void lb_frodo_hash_begin(lb_sponge *sponge, lb_frodo_use use) {
    if (ROUND1) {
        lb_sponge_init_cshake(sponge, LB_FRODO_RATE, (uint16_t)use);
    } else {
        lb_sponge_init(sponge, LB_FRODO_RATE, LB_SHAKE_SUFFIX);
    }
}

void lb_frodo_hash_end(lb_sponge *sponge, uint8_t *out, size_t length) {
    lb_sponge_finish(sponge);
    lb_sponge_squeeze(sponge, out, length);
    lb_wipe(sponge, sizeof *sponge);
}

static void hash(uint8_t *out, size_t length, lb_frodo_use use, const uint8_t *in, size_t bytes) {
    lb_sponge sponge;
    lb_frodo_hash_begin(&sponge, use);
    lb_sponge_absorb(&sponge, in, bytes);
    lb_frodo_hash_end(&sponge, out, length);
}

void lb_frodo_seed_a(uint8_t seed_a[LB_FRODO_SEED_A_BYTES], const uint8_t *coins) {
    const uint8_t *z = coins + LB_FRODO_SECRET_BYTES + LB_FRODO_SEED_SE_BYTES;
    hash(seed_a, LB_FRODO_SEED_A_BYTES, LB_FRODO_HASH_SEED_A, z, LB_FRODO_SEED_A_BYTES);
}

/* With 16-bit pointers no object can hold the largest key, and compilers refuse the copy. */
#if LB_FRODO_SK_BYTES <= PTRDIFF_MAX
void lb_frodo_finish_sk(uint8_t *sk, const uint8_t *pk, const uint8_t *coins) {
    memcpy(sk, coins, LB_FRODO_SECRET_BYTES);
    memcpy(sk + LB_FRODO_SK_PK, pk, LB_FRODO_PK_BYTES);
    if (!ROUND1) {
        hash(sk + LB_FRODO_SK_PKH, LB_FRODO_PKH_BYTES, LB_FRODO_HASH_PK, pk, LB_FRODO_PK_BYTES);
    }
}
#endif

void lb_frodo_expand(lb_frodo_seeds *seeds, const uint8_t *binding, const uint8_t *mu,
                     const uint8_t *salt) {
    lb_sponge sponge;
    lb_frodo_hash_begin(&sponge, LB_FRODO_HASH_SEEDS);
    lb_sponge_absorb(&sponge, binding, ROUND1 ? LB_FRODO_PK_BYTES : LB_FRODO_PKH_BYTES);
    lb_sponge_absorb(&sponge, mu, LB_FRODO_SECRET_BYTES);
    lb_sponge_absorb(&sponge, salt, LB_FRODO_SALT_BYTES);
    lb_frodo_hash_end(&sponge, (uint8_t *)seeds, sizeof *seeds);
}

/* Round 1 hashes c1 || c2 || k || d, with the d just derived even when the ciphertext is rejected,
 * as the designers' code does. Later versions hash c1 || c2 || salt || k. */
static void shared_secret(uint8_t *ss, const uint8_t *ct, lb_frodo_seeds *seeds) {
    lb_sponge sponge;
    lb_frodo_hash_begin(&sponge, LB_FRODO_HASH_SECRET);
    lb_sponge_absorb(&sponge, ct, LB_FRODO_CT_TAIL + LB_FRODO_SALT_BYTES);
    lb_sponge_absorb(&sponge, seeds->key, sizeof seeds->key);
    lb_frodo_hash_end(&sponge, ss, LB_FRODO_SECRET_BYTES);
    lb_wipe(seeds, sizeof *seeds);
}

void lb_frodo_encaps_begin(lb_frodo_seeds *seeds, const uint8_t *pk, const uint8_t *coins) {
    uint8_t pkh[LB_FRODO_SECRET_BYTES];
    if (!ROUND1) {
        hash(pkh, sizeof pkh, LB_FRODO_HASH_PK, pk, LB_FRODO_PK_BYTES);
    }
    lb_frodo_expand(seeds, ROUND1 ? pk : pkh, coins, coins + LB_FRODO_SECRET_BYTES);
}

void lb_frodo_encaps_end(uint8_t *ss, uint8_t *ct, lb_frodo_seeds *seeds, const uint8_t *coins) {
    const uint8_t *tail = (ROUND1 ? seeds->key : coins) + LB_FRODO_SECRET_BYTES;
    memcpy(ct + LB_FRODO_CT_TAIL, tail, LB_FRODO_CT_BYTES - LB_FRODO_CT_TAIL);
    shared_secret(ss, ct, seeds);
}

void lb_frodo_decaps_begin(lb_frodo_seeds *seeds, const uint8_t *mu, const uint8_t *ct,
                           const uint8_t *sk) {
    const uint8_t *binding = sk + (ROUND1 ? LB_FRODO_SK_PK : LB_FRODO_SK_PKH);
    lb_frodo_expand(seeds, binding, mu, ct + LB_FRODO_CT_TAIL);
}

void lb_frodo_decaps_end(uint8_t *ss, lb_frodo_seeds *seeds, uint8_t difference, const uint8_t *ct,
                         const uint8_t *sk) {
    if (ROUND1) {
        const uint8_t *d = seeds->key + LB_FRODO_SECRET_BYTES;
        difference |= lb_difference(d, ct + LB_FRODO_CT_TAIL, LB_FRODO_D_BYTES);
    }
    lb_copy_if_different(seeds->key, sk, LB_FRODO_SECRET_BYTES, difference);
    shared_secret(ss, ct, seeds);
}
