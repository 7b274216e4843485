/* Whether each function gives back the registers that it must preserve: their labels show it. */
#ifndef TRACKER_CALLS_H
#define TRACKER_CALLS_H

#include <stdint.h>

void begin_call(uint64_t pc, uint64_t return_address, uint64_t callee);

/* Does nothing unless a call returns there. A register that has changed becomes LOST. */
void end_call(uint64_t address);

#endif
