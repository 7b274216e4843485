/* FrodoKEM for the AVR XMEGA with keys and ciphertexts outside RAM; see docs/streaming.md.
 *
 * The functions use the AES engine, no heap and no static RAM, and take a time that does not
 * depend on secrets. They give the same bytes as lb_frodo.h. */
#ifndef LB_FRODO_STREAM_H
#define LB_FRODO_STREAM_H

#include "lb_common.h"
#include "lb_frodo_params.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where one key or ciphertext is kept. The functions get `id` back, move 1 to 256 bytes at any
 * offset, and return 0, or any other value if they failed. They may use the AES engine. */
typedef struct {
    int (*read)(uint8_t id, uint32_t offset, uint8_t *out, size_t length);
    int (*write)(uint8_t id, uint32_t offset, const uint8_t *in, size_t length);
    uint8_t id;
} lb_frodo_store;

/* Whatever is returned, the secrets on the stack and in the AES engine have been wiped. After an
 * error `ss` is zero and the stores written are incomplete; a failed transfer is the last one. */
enum {
    LB_FRODO_STREAM_OK = 0,
    LB_FRODO_STREAM_FAILED = -1, /* a read or write failed */
    LB_FRODO_STREAM_BAD_KEY = -2 /* the secret key's matrix has an entry that is not small */
};

/* Writes each byte of pk and sk once, and reads nothing. */
int lb_frodo_stream_keygen(const lb_frodo_store *pk, const lb_frodo_store *sk,
                           const uint8_t coins[LB_FRODO_KEYGEN_COINS]);

/* Reads pk more than once. Writes each byte of ct once, out of order, and then reads it back. */
int lb_frodo_stream_encaps(const lb_frodo_store *ct, uint8_t ss[LB_FRODO_SECRET_BYTES],
                           const lb_frodo_store *pk, const uint8_t coins[LB_FRODO_ENCAPS_COINS]);

/* Reads each byte of ct once, in order, so ct cannot change between readings. Writes nothing. */
int lb_frodo_stream_decaps(uint8_t ss[LB_FRODO_SECRET_BYTES], const lb_frodo_store *ct,
                           const lb_frodo_store *sk);

#ifdef __cplusplus
}
#endif

#endif
