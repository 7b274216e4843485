/* Noise matrices, packed to fit in RAM, and their products with a few entries. All are secret. */
#ifndef LB_STREAM_SMALL_H
#define LB_STREAM_SMALL_H

#include "lb_frodo_steps.h"
#include "stream_params.h"

typedef struct {
    uint8_t bytes[SMALL_PIECE_BYTES];
} small_piece;

typedef small_piece small_row[ROW_PIECES];

/* One piece of each of eight rows, unpacked: entry j of row k is at[k / 4][j][k % 4]. */
typedef struct {
    int8_t at[2][PIECE][4];
} small_tile;

/* small.c */

/* Keeps the low SMALL_BITS bits of each entry, as a signed number. */
void lb_small_pack(small_piece *out, const uint16_t entries[PIECE]);

/* Draws the next `pieces` pieces, and packs them unless `out` is NULL. */
void lb_small_draw(small_piece *out, lb_frodo_noise *noise, uint16_t pieces);

/* small_dot.S: sums[k] += the sum over j of a[j * step] * (entry j of row k), for 4 or 8 rows. */
void lb_small_dot(uint16_t *sums, const uint16_t *a, uint8_t step, const small_tile *tile,
                  uint8_t rows);

/* small_spread.S: unpacks `first` and the pieces below it in 4 or 8 rows of `row_bytes`. */
void lb_small_spread(small_tile *out, const small_piece *first, uint16_t row_bytes, uint8_t rows);

/* small_outer.S: sums[i][k] += a[i] * (entry j of row k), for i < count; `entry` is at[0][j]. */
void lb_small_outer(uint16_t (*sums)[8], const uint16_t *a, const int8_t *entry, uint8_t count);

#endif
