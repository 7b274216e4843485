/* Keccak-f[1600], and SHAKE and cSHAKE above it (FIPS 202, SP 800-185). All constant time. */
#ifndef LB_KECCAK_H
#define LB_KECCAK_H

#include "lb_common.h"

#define LB_SHAKE128_RATE 168
#define LB_SHAKE256_RATE 136
#define LB_SHAKE_SUFFIX 0x1F
#define LB_CSHAKE_SUFFIX 0x04

/* The first six bytes of bytepad(encode_string("") || encode_string(domain), rate), which the two
 * of the domain follow. */
#define LB_CSHAKE_HEADER(rate) {1, rate, 1, 0, 1, 16}

/* Opaque: a backend stores the lanes as it likes, but zero bytes are the zero state. */
typedef struct {
    uint64_t lanes[25];
} lb_keccak_state;

/* Kernel, keccak_permute.c. */
void lb_keccak_permute(lb_keccak_state *state);

/* Kernels, keccak_bytes.c: reach the state's bytes offset .. offset + length - 1, below 200. */
void lb_keccak_xor(lb_keccak_state *state, size_t offset, const uint8_t *in, size_t length);
void lb_keccak_extract(const lb_keccak_state *state, size_t offset, uint8_t *out, size_t length);

/* Init, absorb any number of times, finish once, squeeze any number of times. May be copied. */
typedef struct {
    lb_keccak_state state;
    uint8_t rate;
    uint8_t position;
    uint8_t suffix;
} lb_sponge;

void lb_sponge_init(lb_sponge *sponge, uint8_t rate, uint8_t suffix);

/* cSHAKE with no function name, and `domain` as a two-byte little-endian customisation. */
void lb_sponge_init_cshake(lb_sponge *sponge, uint8_t rate, uint16_t domain);

void lb_sponge_absorb(lb_sponge *sponge, const uint8_t *in, size_t length);
void lb_sponge_finish(lb_sponge *sponge);
void lb_sponge_squeeze(lb_sponge *sponge, uint8_t *out, size_t length);

#endif
