#ifndef LB_HOWE_H
#define LB_HOWE_H

#include "lb_frodo_kernels.h"

/* row_times_matrix.S: sums += row (1 x n) * matrix (n x 8), both LB_ALIGNED. */
void lb_howe_row_times_matrix(uint16_t sums[8], const uint16_t *row, const uint16_t *matrix);

#endif
