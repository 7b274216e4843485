/* The cryptographic extensions, but for PMULL. */
#include "arm64_effects.h"

typedef struct {
    uint32_t mask, value;
    const char *extension;
    uint8_t size, lane;
    uint8_t d, n, m, a; /* the bytes that it reads of each register */
} crypto_operation;

static const crypto_operation operations[] = {
    {0xffffec00, 0x4e284800, "aes", 16, 16, 16, 16, 0, 0},   /* AESE, AESD */
    {0xffffec00, 0x4e286800, "aes", 16, 4, 0, 16, 0, 0},     /* AESMC, AESIMC */
    {0xffe0fc00, 0x5e003000, "sha2", 16, 16, 16, 16, 16, 0}, /* SHA1SU0 */
    {0xffe0cc00, 0x5e000000, "sha2", 16, 16, 16, 4, 16, 0},  /* SHA1C, SHA1P, SHA1M */
    {0xffe0ec00, 0x5e004000, "sha2", 16, 16, 16, 16, 16, 0}, /* SHA256H, SHA256H2 */
    {0xffe0fc00, 0x5e006000, "sha2", 16, 16, 16, 16, 16, 0}, /* SHA256SU1 */
    {0xfffffc00, 0x5e280800, "sha2", 4, 4, 0, 4, 0, 0},      /* SHA1H */
    {0xfffffc00, 0x5e281800, "sha2", 16, 16, 16, 16, 0, 0},  /* SHA1SU1 */
    {0xfffffc00, 0x5e282800, "sha2", 16, 16, 16, 16, 0, 0},  /* SHA256SU0 */
    {0xffc08000, 0xce000000, "sha3", 16, 1, 0, 16, 16, 16},  /* EOR3, BCAX */
    {0xffe0fc00, 0xce608c00, "sha3", 16, 8, 0, 16, 16, 0},   /* RAX1 */
    {0xffe00000, 0xce800000, "sha3", 16, 8, 0, 16, 16, 0},   /* XAR */
    {0xffe0f000, 0xce608000, "sha3", 16, 16, 16, 16, 16, 0}, /* SHA512H, SHA512H2, SHA512SU1 */
    {0xfffffc00, 0xcec08000, "sha3", 16, 16, 16, 16, 0, 0},  /* SHA512SU0 */
    {0xffe08000, 0xce400000, "sm4", 16, 4, 0, 16, 16, 16},   /* SM3SS1 */
    {0xffe0c000, 0xce408000, "sm4", 16, 16, 16, 16, 16, 0},  /* SM3TT1A to SM3TT2B */
    {0xffe0f800, 0xce60c000, "sm4", 16, 16, 16, 16, 16, 0},  /* SM3PARTW1, SM3PARTW2 */
    {0xffe0fc00, 0xce60c800, "sm4", 16, 16, 0, 16, 16, 0},   /* SM4EKEY */
    {0xfffffc00, 0xcec08400, "sm4", 16, 16, 16, 16, 0, 0},   /* SM4E */
};

bool arm64_crypto(effects *out, uint32_t code) {
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
        const crypto_operation *it = &operations[i];
        if ((code & it->mask) == it->value) {
            out->extension = it->extension;
            lanes(out, v(rd(code), it->size), it->lane,
                  SPANS(v(rd(code), it->d), v(rn(code), it->n), v(rm(code), it->m),
                        v(ra(code), it->a)));
            return true;
        }
    }
    return false;
}
