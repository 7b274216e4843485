#ifndef CRYPTO_DECLASSIFY_H
#define CRYPTO_DECLASSIFY_H

#include <stddef.h>

/* The server's; see operation.h. */
void lb_declassify(const void *start, size_t length);

#define crypto_declassify(pointer, length) lb_declassify((const void *)(pointer), (size_t)(length))

#endif
