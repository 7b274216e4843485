/* Ring-LWE's kernels. A backend replaces one by supplying a file of the same stem.
 *
 * All data is secret, and only the sampler may branch on it or index by it. A `poly` is LB_ALIGNED;
 * `bytes` are an encoded polynomial at any alignment. "Reduced" means in [0, q).
 *
 * The order of the NTT domain is that of keys and ciphertexts, so every backend keeps it. It is
 * what the in-place Cooley-Tukey transform leaves when block k = 1, 2, ..., N - 1, counted layer
 * by layer, maps (x, y) to (x + w y, x - w y) with w = Ring.twiddles[k] of generating_rlwe.py.
 * The range is the backend's choice: whatever takes a transform's result takes any int16_t. */
#ifndef LB_RLWE_KERNELS_H
#define LB_RLWE_KERNELS_H

#include "lb_common.h"
#include "lb_rlwe_params.h"

/* ntt.c. In: reduced coefficients. Out: any representatives, with no extra factor. */
void lb_rlwe_ntt(int16_t poly[LB_RLWE_N]);

/* intt.c: the exact inverse, with the division by N. In: reduced. Out: in [-q, q). */
void lb_rlwe_intt(int16_t poly[LB_RLWE_N]);

/* pointwise.c: encodes a * b + c, reduced. `a` is encoded and reduced; `b` and `c` hold any values.
 * `out` may be the same memory as `a` or `c`. */
void lb_rlwe_pointwise(uint8_t out[LB_RLWE_POLY_BYTES], const uint8_t a[LB_RLWE_POLY_BYTES],
                       const int16_t b[LB_RLWE_N], const int16_t c[LB_RLWE_N]);

/* times_a.c: the same for the public constant: c + a * b, and c - a * b. Nothing may overlap. */
void lb_rlwe_add_times_a(uint8_t out[LB_RLWE_POLY_BYTES], const int16_t b[LB_RLWE_N],
                         const int16_t c[LB_RLWE_N]);
void lb_rlwe_subtract_times_a(uint8_t out[LB_RLWE_POLY_BYTES], const int16_t b[LB_RLWE_N],
                              const int16_t c[LB_RLWE_N]);

/* pack.c: reduces any values and encodes them. */
void lb_rlwe_pack(uint8_t bytes[LB_RLWE_POLY_BYTES], const int16_t poly[LB_RLWE_N]);

/* check.c: 1 if every value is reduced, else 0. */
uint8_t lb_rlwe_is_reduced(const uint8_t bytes[LB_RLWE_POLY_BYTES]);

/* message.c: adds floor(q / 2) where the message has a 1. In and out: reduced. */
void lb_rlwe_add_message(int16_t poly[LB_RLWE_N], const uint8_t message[LB_RLWE_MESSAGE_BYTES]);

/* message.c: a bit is 1 where q / 4 < |d| < 3 q / 4. In: in [-q, q). */
void lb_rlwe_read_message(uint8_t message[LB_RLWE_MESSAGE_BYTES], const int16_t poly[LB_RLWE_N]);

/* modmul.c: the transform's multiplication alone, so that it can be measured. For reduced a and b,
 * lb_rlwe_modmul(a, lb_rlwe_factor(b)) is any representative of a * b. A factor is the form in
 * which the backend stores its twiddles. */
uint32_t lb_rlwe_factor(uint16_t b);
int16_t lb_rlwe_modmul(int16_t a, uint32_t factor);

/* constant.c: the public polynomial, reduced and in the NTT domain. */
extern const LB_ROM uint16_t lb_rlwe_a[LB_RLWE_N];

#endif
