#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

/* The host supplies the bytes, uncounted. Returns 0 on success. */
int randombytes(uint8_t *output, size_t n);

#endif
