/* The steps of FrodoKEM that do not depend on a memory plan. A driver (ref's is kem.c) puts them
 * together with the kernels. Every difference between the three versions is in these steps, but
 * for round 1's cSHAKE in the making of A. */
#ifndef LB_FRODO_STEPS_H
#define LB_FRODO_STEPS_H

#include "lb_frodo_params.h"
#include "lb_keccak.h"
#include "lb_trivium.h"

/* What is hashed. The values are round 1's cSHAKE domains. */
typedef enum {
    LB_FRODO_HASH_SEED_A = 0,
    LB_FRODO_NOISE_S = 1,
    LB_FRODO_NOISE_E = 2,
    LB_FRODO_HASH_SEEDS = 3,
    LB_FRODO_NOISE_SP = 4,
    LB_FRODO_NOISE_EP = 5,
    LB_FRODO_NOISE_EPP = 6,
    LB_FRODO_HASH_SECRET = 7,
    LB_FRODO_HASH_PK = 8 /* not in round 1 */
} lb_frodo_use;

/* After round 1, this byte before seedSE keeps key generation's noise apart from encryption's. */
#define LB_FRODO_NOISE_PREFIX(use) ((use) == LB_FRODO_NOISE_S ? 0x5F : 0x96)

/* What a message expands to. `key` is k, followed in round 1 by d. */
typedef struct {
    uint8_t seed_se[LB_FRODO_SEED_SE_BYTES];
    uint8_t key[LB_FRODO_SECRET_BYTES + LB_FRODO_D_BYTES];
} lb_frodo_seeds;

/* steps.c */

/* Begin, lb_sponge_absorb the input, and end, which wipes the sponge. */
void lb_frodo_hash_begin(lb_sponge *sponge, lb_frodo_use use);
void lb_frodo_hash_end(lb_sponge *sponge, uint8_t *out, size_t length);

/* Writes seedA from key generation's coins. */
void lb_frodo_seed_a(uint8_t seed_a[LB_FRODO_SEED_A_BYTES], const uint8_t *coins);

/* Fills in a secret key around S, which the driver writes. */
void lb_frodo_finish_sk(uint8_t *sk, const uint8_t *pk, const uint8_t *coins);

/* Expands mu. `binding` is the hash of the public key, or in round 1 the key itself. */
void lb_frodo_expand(lb_frodo_seeds *seeds, const uint8_t *binding, const uint8_t *mu,
                     const uint8_t *salt);

/* Encapsulation before and after the driver writes c1 and c2. The end wipes the seeds. */
void lb_frodo_encaps_begin(lb_frodo_seeds *seeds, const uint8_t *pk, const uint8_t *coins);
void lb_frodo_encaps_end(uint8_t *ss, uint8_t *ct, lb_frodo_seeds *seeds, const uint8_t *coins);

/* Decapsulation before and after the driver encrypts mu again. `difference` is 0 only if that gave
 * the same c1 and c2. The end wipes the seeds. */
void lb_frodo_decaps_begin(lb_frodo_seeds *seeds, const uint8_t *mu, const uint8_t *ct,
                           const uint8_t *sk);
void lb_frodo_decaps_end(uint8_t *ss, lb_frodo_seeds *seeds, uint8_t difference, const uint8_t *ct,
                         const uint8_t *sk);

/* message.c */

/* c += Encode(mu) */
void lb_frodo_encode(uint16_t c[64], const uint8_t mu[LB_FRODO_SECRET_BYTES]);

/* mu = Decode(c - product) */
void lb_frodo_decode(uint8_t mu[LB_FRODO_SECRET_BYTES], const uint16_t c[64],
                     const uint16_t product[64]);

/* noise.c */

/* A position in the noise. It may be copied to come back to, and is secret. */
#if LB_FRODO_GEN == LB_FRODO_TRIVIUM
typedef lb_trivium lb_frodo_noise;
#else
typedef lb_sponge lb_frodo_noise;
#endif

/* Turns to a noise matrix. E must follow the whole of S, and E' and E'' the whole of S' and E'. */
void lb_frodo_noise_begin(lb_frodo_noise *noise, lb_frodo_use matrix, const uint8_t *seed_se);

/* The next `count` entries, a multiple of 8, into an LB_ALIGNED array. */
void lb_frodo_noise_draw(lb_frodo_noise *noise, uint16_t *out, size_t count);

#endif
