/* FrodoKEM with its keys and ciphertext in the caller's stores; docs/streaming.md has the plan.
 *
 * It uses the steps of lb_frodo_steps.h, except those that need a whole key or ciphertext in RAM:
 * the hashes of pk and ct, and the writing of sk, are done here a piece at a time. */
#include "lb_frodo_kernels.h"
#include "stream.h"

#include <string.h>

#define SECRET_BYTES LB_FRODO_SECRET_BYTES
#define S_PIECE_OFFSET(number) (LB_FRODO_SK_S + (number) * (2u * PIECE))

/* Key generation */

/* Draws S into RAM and into the secret key. */
static OWN_FRAME bool draw_s(small_piece *s, key_job *job) {
    uint16_t entries[PIECE];
    bool ok = true;
    for (uint16_t number = 0; ok && number < 8 * ROW_PIECES; number++) {
        lb_frodo_noise_draw(&job->noise, entries, PIECE);
        lb_small_pack(s + number, entries);
        ok = store_write(job->sk, S_PIECE_OFFSET(number), entries, sizeof entries);
    }
    lb_wipe(entries, sizeof entries);
    return ok;
}

int lb_frodo_stream_keygen(const lb_frodo_store *pk, const lb_frodo_store *sk,
                           const uint8_t coins[LB_FRODO_KEYGEN_COINS]) {
    key_job job = {.pk = pk, .sk = sk};
    small_row s[8];
    uint8_t pkh[LB_FRODO_PKH_BYTES];

    lb_frodo_seed_a(job.seed_a, coins);
    lb_frodo_hash_begin(&job.pk_hash, LB_FRODO_HASH_PK);
    lb_sponge_absorb(&job.pk_hash, job.seed_a, sizeof job.seed_a);
    lb_frodo_noise_begin(&job.noise, LB_FRODO_NOISE_S, coins + SECRET_BYTES);
    bool ok = store_write(pk, 0, job.seed_a, sizeof job.seed_a) &&
              store_write(sk, 0, coins, SECRET_BYTES) &&
              store_write(sk, LB_FRODO_SK_PK, job.seed_a, sizeof job.seed_a) &&
              draw_s(s[0], &job) && lb_stream_mul_as(&job, s);
    if (ok) {
        lb_frodo_hash_end(&job.pk_hash, pkh, sizeof pkh);
        ok = store_write(sk, LB_FRODO_SK_PKH, pkh, sizeof pkh);
    }

    lb_wipe(s, sizeof s);
    lb_wipe(&job, sizeof job);
    return ok ? LB_FRODO_STREAM_OK : LB_FRODO_STREAM_FAILED;
}

/* Encapsulation */

static bool absorb_store(lb_sponge *sponge, const lb_frodo_store *store, uint16_t offset,
                         uint16_t end) {
    uint8_t bytes[LB_FRODO_RATE];
    while (offset < end) {
        const uint16_t left = end - offset, length = left < sizeof bytes ? left : sizeof bytes;
        if (!store_read(store, offset, bytes, length)) {
            return false;
        }
        lb_sponge_absorb(sponge, bytes, length);
        offset += length;
    }
    return true;
}

static OWN_FRAME bool begin_encaps(encryption *job, const uint8_t *coins) {
    uint8_t pkh[LB_FRODO_PKH_BYTES];
    lb_sponge sponge;
    if (!store_read(job->key, 0, job->seed_a, sizeof job->seed_a)) {
        return false;
    }
    lb_frodo_hash_begin(&sponge, LB_FRODO_HASH_PK);
    lb_sponge_absorb(&sponge, job->seed_a, sizeof job->seed_a);
    if (!absorb_store(&sponge, job->key, sizeof job->seed_a, LB_FRODO_PK_BYTES)) {
        return false;
    }
    lb_frodo_hash_end(&sponge, pkh, sizeof pkh);
    lb_frodo_expand(&job->seeds, pkh, coins, coins + SECRET_BYTES);
    return true;
}

/* c1 was made out of order, so it is read back to be hashed. */
static OWN_FRAME bool end_encaps(uint8_t *ss, const encryption *job, const uint8_t *salt) {
    lb_sponge sponge;
    lb_frodo_hash_begin(&sponge, LB_FRODO_HASH_SECRET);
    if ((LB_FRODO_SALT_BYTES &&
         !store_write(job->ct, LB_FRODO_CT_TAIL, salt, LB_FRODO_SALT_BYTES)) ||
        !absorb_store(&sponge, job->ct, 0, LB_FRODO_CT_TAIL)) {
        return false;
    }
    lb_sponge_absorb(&sponge, salt, LB_FRODO_SALT_BYTES);
    lb_sponge_absorb(&sponge, job->seeds.key, SECRET_BYTES);
    lb_frodo_hash_end(&sponge, ss, SECRET_BYTES);
    return true;
}

int lb_frodo_stream_encaps(const lb_frodo_store *ct, uint8_t ss[LB_FRODO_SECRET_BYTES],
                           const lb_frodo_store *pk, const uint8_t coins[LB_FRODO_ENCAPS_COINS]) {
    encryption job = {.key = pk, .ct = ct, .mu = coins};
    memset(ss, 0, SECRET_BYTES);
    bool ok = begin_encaps(&job, coins) && lb_stream_encrypt(&job) &&
              end_encaps(ss, &job, coins + SECRET_BYTES);
    lb_wipe(&job, sizeof job);
    return ok ? LB_FRODO_STREAM_OK : LB_FRODO_STREAM_FAILED;
}

/* Decapsulation */

/* All that is kept of the one reading of a ciphertext. */
typedef struct {
    encryption again;
    stream_digest digest;
    uint8_t mu[SECRET_BYTES];
    uint8_t accepted[SECRET_BYTES], rejected[SECRET_BYTES]; /* the two possible shared secrets */
} decapsulation;

typedef struct {
    const lb_frodo_store *ct;
    small_row s[8];
    small_tile tile;
    lb_sponge ct_hash;
    uint16_t entries[PIECE], product[64], c[64];
    uint8_t rejection_key[SECRET_BYTES], pkh[LB_FRODO_PKH_BYTES], salt[2 * SECRET_BYTES];
} decryption;

/* Only whether the whole matrix is small becomes known, and that of any real key is. */
static int load_s(decryption *d, const lb_frodo_store *sk) {
    small_piece *s = d->s[0];
    uint16_t bits = 0;
    for (uint16_t number = 0; number < 8 * ROW_PIECES; number++) {
        if (!store_read(sk, S_PIECE_OFFSET(number), d->entries, sizeof d->entries)) {
            return LB_FRODO_STREAM_FAILED;
        }
        for (uint8_t j = 0; j < PIECE; j++) {
            bits |= d->entries[j] + SMALL_LIMIT;
        }
        lb_small_pack(s + number, d->entries);
    }
    return bits >> SMALL_BITS ? LB_FRODO_STREAM_BAD_KEY : LB_FRODO_STREAM_OK;
}

/* The hash, the digest and the decryption all get the same bytes. */
static bool read_piece(uint16_t *entries, decryption *d, stream_digest *digest, uint16_t number) {
    uint8_t bytes[PIECE_BYTES];
    if (!store_read(d->ct, number * PIECE_BYTES, bytes, sizeof bytes)) {
        return false;
    }
    lb_sponge_absorb(&d->ct_hash, bytes, sizeof bytes);
    lb_frodo_unpack(entries, bytes, PIECE);
    lb_digest_add(digest, number, entries);
    return true;
}

static bool read_ciphertext(decryption *d, stream_digest *digest) {
    uint16_t number = 0;
    lb_frodo_hash_begin(&d->ct_hash, LB_FRODO_HASH_SECRET);
    memset(d->product, 0, sizeof d->product);
    for (uint8_t i = 0; i < 8; i++) {
        for (uint8_t piece = 0; piece < ROW_PIECES; piece++) {
            if (!read_piece(d->entries, d, digest, number++)) {
                return false;
            }
            lb_small_spread(&d->tile, &d->s[0][piece], sizeof *d->s, 8);
            lb_small_dot(d->product + 8 * i, d->entries, 1, &d->tile, 8);
        }
    }
    for (uint8_t i = 0; i < 64; i += PIECE) {
        if (!read_piece(d->c + i, d, digest, number++)) {
            return false;
        }
    }
    if (LB_FRODO_SALT_BYTES && !store_read(d->ct, LB_FRODO_CT_TAIL, d->salt, LB_FRODO_SALT_BYTES)) {
        return false;
    }
    lb_sponge_absorb(&d->ct_hash, d->salt, LB_FRODO_SALT_BYTES);
    return true;
}

static OWN_FRAME void shared_secret(uint8_t *ss, const lb_sponge *ct_hash, const uint8_t *key) {
    lb_sponge sponge = *ct_hash;
    lb_sponge_absorb(&sponge, key, SECRET_BYTES);
    lb_frodo_hash_end(&sponge, ss, SECRET_BYTES);
}

static int decrypt_in(decryption *d, decapsulation *job) {
    const lb_frodo_store *sk = job->again.key;
    if (!store_read(sk, 0, d->rejection_key, SECRET_BYTES) ||
        !store_read(sk, LB_FRODO_SK_PK, job->again.seed_a, LB_FRODO_SEED_A_BYTES) ||
        !store_read(sk, LB_FRODO_SK_PKH, d->pkh, sizeof d->pkh)) {
        return LB_FRODO_STREAM_FAILED;
    }
    const int status = load_s(d, sk);
    if (status != LB_FRODO_STREAM_OK) {
        return status;
    }
    lb_digest_begin(&job->digest, d->rejection_key);
    if (!read_ciphertext(d, &job->digest)) {
        return LB_FRODO_STREAM_FAILED;
    }
    lb_frodo_decode(job->mu, d->c, d->product);
    lb_frodo_expand(&job->again.seeds, d->pkh, job->mu, d->salt);
    shared_secret(job->accepted, &d->ct_hash, job->again.seeds.key);
    shared_secret(job->rejected, &d->ct_hash, d->rejection_key);
    return LB_FRODO_STREAM_OK;
}

static OWN_FRAME int decrypt(decapsulation *job, const lb_frodo_store *ct) {
    decryption d;
    d.ct = ct;
    const int status = decrypt_in(&d, job);
    lb_wipe(&d, sizeof d);
    return status;
}

int lb_frodo_stream_decaps(uint8_t ss[LB_FRODO_SECRET_BYTES], const lb_frodo_store *ct,
                           const lb_frodo_store *sk) {
    decapsulation job = {
        .again = {.key = sk, .pk_offset = LB_FRODO_SK_PK, .digest = &job.digest, .mu = job.mu}};
    memset(ss, 0, SECRET_BYTES);
    int status = decrypt(&job, ct);
    if (status == LB_FRODO_STREAM_OK && !lb_stream_encrypt(&job.again)) {
        status = LB_FRODO_STREAM_FAILED;
    }
    if (status == LB_FRODO_STREAM_OK) {
        lb_copy_if_different(job.accepted, job.rejected, SECRET_BYTES, lb_digest_end(&job.digest));
        memcpy(ss, job.accepted, SECRET_BYTES);
    }
    lb_wipe(&job, sizeof job);
    return status;
}
