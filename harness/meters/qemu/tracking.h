/* Feeds the tracker from the plugin. QEMU ends its blocks where it likes, even inside an IT block,
 * so their pieces are joined into whole stretches. */
#ifndef TRACKING_H
#define TRACKING_H

#include "instruction.h"
#include "qemu_api.h"

typedef struct piece piece;

/* Straight-line code within one function. */
piece *new_piece(const instruction *code, unsigned length, int32_t function);

/* Asks QEMU for the addresses that an instruction uses. */
void track_accesses(qemu_instruction *source, const instruction *decoded);

/* Each follows what has run so far, unless `next` merely continues it. */
void track_piece(piece *next);
void track_until(uint64_t pc);

#endif
