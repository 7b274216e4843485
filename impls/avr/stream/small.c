#include "small.h"

#define BIAS SMALL_LIMIT

/* small_spread.S reads these two layouts, which are chosen to make that quick. */
#if SMALL_BITS == 4
/* A byte has an entry as a signed high half, and the next plus BIAS as its low half. */
static void pack_eight(uint8_t *out, const uint16_t *in) {
    for (uint8_t i = 0; i < 4; i++, in += 2) {
        out[i] = (uint8_t)((uint8_t)in[0] << 4 | ((uint8_t)(in[1] + BIAS) & 15));
    }
}
#else
/* The top five bits of the bytes are entries 0 to 2, signed, and 3 and 4 plus BIAS. Entry 5 + i
 * plus BIAS is the low three bits of byte i, then bit i of byte 3, then bit i of byte 4. */
static void pack_eight(uint8_t *out, const uint16_t *in) {
    uint8_t third = (uint8_t)(in[3] + BIAS), fourth = (uint8_t)(in[4] + BIAS);
    for (uint8_t i = 3; i-- > 0;) {
        uint8_t split = (uint8_t)(in[5 + i] + BIAS);
        fourth = (uint8_t)(fourth << 1 | (split & 1));
        split >>= 1;
        third = (uint8_t)(third << 1 | (split & 1));
        split >>= 1;
        out[i] = (uint8_t)((uint8_t)in[i] << 3 | (split & 7));
    }
    out[3] = third;
    out[4] = fourth;
}
#endif

void lb_small_pack(small_piece *out, const uint16_t entries[PIECE]) {
    pack_eight(out->bytes, entries);
    pack_eight(out->bytes + SMALL_BITS, entries + 8);
}

void lb_small_draw(small_piece *out, lb_frodo_noise *noise, uint16_t pieces) {
    uint16_t entries[PIECE];
    while (pieces-- > 0) {
        lb_frodo_noise_draw(noise, entries, PIECE);
        if (out) {
            lb_small_pack(out++, entries);
        }
    }
    lb_wipe(entries, sizeof entries);
}
