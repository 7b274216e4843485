#include "chip.h"

xmega_chip chip;
