/* Between the driver, kem.c, and the two ways of going through A: by_tiles.c for AES, which can
 * make any part of it, and by_rows.c for SHAKE, which makes each row from its start.
 * A function that returns a bool returns whether every transfer succeeded. */
#ifndef LB_STREAM_H
#define LB_STREAM_H

#include "digest.h"
#include "lb_frodo_stream.h"
#include "small.h"

#include <stdbool.h>

/* Functions with large frames are not inlined, so that those frames do not add up. */
#define OWN_FRAME __attribute__((noinline))

static inline bool store_read(const lb_frodo_store *store, uint16_t offset, void *out,
                              size_t length) {
    return store->read(store->id, offset, out, length) == 0;
}

static inline bool store_write(const lb_frodo_store *store, uint16_t offset, const void *in,
                               size_t length) {
    return store->write(store->id, offset, in, length) == 0;
}

/* Key generation's B = A * S + E, on its way to the two keys. */
typedef struct {
    const lb_frodo_store *pk, *sk;
    lb_frodo_noise noise; /* at the next row of E */
    lb_sponge pk_hash;
    uint8_t seed_a[LB_FRODO_SEED_A_BYTES];
} key_job;

/* An encryption. Its c1 || c2 goes to `ct`, or into `digest` if `ct` is NULL. */
typedef struct {
    const lb_frodo_store *key, *ct;
    uint16_t pk_offset; /* in `key` */
    stream_digest *digest;
    const uint8_t *mu;
    lb_frodo_seeds seeds;
    uint8_t seed_a[LB_FRODO_SEED_A_BYTES];
} encryption;

/* by_tiles.c, by_rows.c */

/* Computes A * S and hands it to lb_stream_put_b in order. */
bool lb_stream_mul_as(key_job *job, small_row s[8]);

/* Hands each piece of c1 to lb_stream_put_ct, and the whole of S' * B to lb_stream_put_c2. */
bool lb_stream_encrypt(const encryption *job);

/* pieces.c. The three that put may overwrite the entries given. */

/* Takes rows `row` and `row + 1` of A * S. */
bool lb_stream_put_b(key_job *job, uint16_t row, uint16_t entries[PIECE]);

/* Takes piece `number` of c1 || c2. */
bool lb_stream_put_ct(const encryption *job, uint16_t number, uint16_t entries[PIECE]);

/* Adds to `product` the transpose of S' * B, for the 4 or 8 rows of S' from row `first`. */
bool lb_stream_mul_sb(uint16_t product[8][8], const encryption *job, small_row *sp, uint8_t first,
                      uint8_t rows);

/* Takes the transpose of S' * B, and the noise at E''. */
bool lb_stream_put_c2(const encryption *job, uint16_t product[8][8], lb_frodo_noise *noise);

#endif
