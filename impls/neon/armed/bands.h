/* The products with A generated a band of rows at a time. The paper stores all of A; a band keeps
 * its passes of ten rows, and its inner loops long, without megabytes of stack. */
#ifndef LB_BANDS_H
#define LB_BANDS_H

#include "lb_frodo_kernels.h"

#define BAND 80

static inline size_t band_rows(size_t first) {
    return LB_FRODO_N - first < BAND ? LB_FRODO_N - first : BAND;
}

#endif
