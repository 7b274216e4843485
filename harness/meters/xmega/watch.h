/* What happens between instructions. */
#ifndef XMEGA_WATCH_H
#define XMEGA_WATCH_H

/* The processor calls this, with all of `chip` up to date, before an OP_WATCHED instruction, after
 * an indirect jump, call or return, and every few million cycles. */
void watch(void);

#endif
