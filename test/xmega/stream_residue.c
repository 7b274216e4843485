/* The streaming operations, each followed by a report of what it left on its stack and in the AES
 * engine: a metric for every 8 bytes, named by their address in decimal. */
#include "operation.h"

#include <avr/io.h>
#include <stdlib.h>

extern uint8_t lb_stack_limit[];

static void report(uint16_t address, const uint8_t *bytes) {
    char name[6];
    lb_report(utoa(address, name, 10), lb_load64(bytes));
}

static int report_residue(void *const *buffers) {
    uint8_t engine[32], first = 0;
    while (buffers[first] == NULL) {
        first++;
    }
    for (const uint8_t *at = lb_stack_limit; at + 8 <= (uint8_t *)buffers[first]; at += 8) {
        report((uint16_t)at, at);
    }
    for (uint8_t i = 0; i < sizeof engine; i++) {
        engine[i] = i < 16 ? AES.KEY : AES.STATE;
    }
    for (uint8_t i = 0; i < sizeof engine; i += 8) {
        report(i, engine + i);
    }
    return 0;
}

#undef LB_OPERATION
#define LB_OPERATION(id, ...)                                                                      \
    const LB_ROM lb_operation lb_operation_##id = {                                                \
        .name = #id, .after = report_residue, .buffers = __VA_ARGS__}

#include "../../harness/latticebench/schemes/frodo/frodo_stream.c"
