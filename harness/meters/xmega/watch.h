/* What happens between instructions. */
#ifndef XMEGA_WATCH_H
#define XMEGA_WATCH_H

#include "decode.h"

/* The processor calls this, with all of `chip` up to date, before an OP_WATCHED instruction, after
 * an indirect jump, call or return, and every few million cycles. */
void watch(void);

/* Before an OP_NOTED, in place of watch() and with only the registers up to date. False if watch()
 * is needed after all. */
bool note_address(const op *o);

#endif
