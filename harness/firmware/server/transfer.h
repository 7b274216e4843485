/* Moving an operation's buffers between the device and the host. */
#ifndef LB_TRANSFER_H
#define LB_TRANSFER_H

#include "lb_common.h"

/* Both return 0, or -1 if the host refused or its answer was damaged. */
int lb_fetch(uint8_t buffer, uint32_t offset, uint8_t *out, size_t length);
int lb_emit(uint8_t buffer, uint32_t offset, const uint8_t *in, size_t length);

#endif
