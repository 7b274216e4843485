/* Moving an operation's buffers between the device and the host. */
#ifndef LB_TRANSFER_H
#define LB_TRANSFER_H

#include "lb_common.h"
#include "shown.h"

/* Tells a meter's tracker of these bytes. On a real board it only reads two of them. */
void lb_show(lb_shown kind, const void *start, size_t length);

/* Both return 0, or -1 if the host refused or its answer was damaged. */
int lb_fetch(uint8_t buffer, uint32_t offset, uint8_t *out, size_t length);
int lb_emit(uint8_t buffer, uint32_t offset, const uint8_t *in, size_t length);

#endif
