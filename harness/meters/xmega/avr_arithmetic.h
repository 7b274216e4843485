/* The effects of the instructions that use only registers and flags. */
#ifndef XMEGA_AVR_ARITHMETIC_H
#define XMEGA_AVR_ARITHMETIC_H

#include "decode.h"
#include "effects.h"

/* Sets `unknown` for any other. */
void arithmetic_effects(effects *out, const op *o);

#endif
