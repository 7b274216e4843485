/* Rows of A from several SHAKE128 streams at once. Assembly may include this file. */
#ifndef LB_NEON_SHAKE_H
#define LB_NEON_SHAKE_H

#include "lb_frodo_params.h"

/* How many streams shake_rows.S runs. */
#ifndef LB_SHAKE_WAYS
#define LB_SHAKE_WAYS 2
#endif

/* A row takes this many blocks of 168 bytes, but of the last perhaps only 13 lanes. */
#define LB_SHAKE_ROW_BYTES (2 * LB_FRODO_N)
#define LB_SHAKE_ROW_BLOCKS ((LB_SHAKE_ROW_BYTES + 167) / 168)
#define LB_SHAKE_ROW_IS_CUT (LB_SHAKE_ROW_BYTES % 168 != 0)
#if LB_SHAKE_ROW_IS_CUT && LB_SHAKE_ROW_BYTES % 168 != 13 * 8
#error "a row must end after lane 12 or lane 20"
#endif

#ifndef __ASSEMBLER__
#include "lb_keccak.h"

/* Squeezes one row from each state, which holds its padded input and is yet to be permuted. */
void lb_shake_rows(uint16_t a[LB_SHAKE_WAYS * LB_FRODO_N],
                   const lb_keccak_state states[LB_SHAKE_WAYS]);
#endif

#endif
