/* FrodoKEM with the caller's coins. api.h has the usual functions that draw their own.
 *
 * Buffers may have any alignment and must not overlap. Each function returns 0, uses no heap, and
 * takes a time that does not depend on secrets. A bad ciphertext gives an unrelated secret. */
#ifndef LB_FRODO_H
#define LB_FRODO_H

#include "lb_common.h"
#include "lb_frodo_params.h"

#ifdef __cplusplus
extern "C" {
#endif

int lb_frodo_keygen(uint8_t pk[LB_FRODO_PK_BYTES], uint8_t *sk /* LB_FRODO_SK_BYTES */,
                    const uint8_t coins[LB_FRODO_KEYGEN_COINS]);

int lb_frodo_encaps(uint8_t ct[LB_FRODO_CT_BYTES], uint8_t ss[LB_FRODO_SECRET_BYTES],
                    const uint8_t pk[LB_FRODO_PK_BYTES],
                    const uint8_t coins[LB_FRODO_ENCAPS_COINS]);

int lb_frodo_decaps(uint8_t ss[LB_FRODO_SECRET_BYTES], const uint8_t ct[LB_FRODO_CT_BYTES],
                    const uint8_t *sk /* LB_FRODO_SK_BYTES */);

#ifdef __cplusplus
}
#endif

#endif
