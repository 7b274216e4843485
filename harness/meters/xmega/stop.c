#include "stop.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "chip.h"
#include "meter.h"
#include "metering.h"

/* Outside the range of statuses that Unity's count of failures, or `abort`, usually gives. */
enum { STATUS_FAULT = 125 };

void fault(const char *kind, const char *format, ...) {
    char message[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    fflush(stdout);
    fprintf(stderr, "%s at 0x%05x: %s\n", kind, 2 * chip.pc, message);
    stop_metering(kind, message);
    exit(STATUS_FAULT);
}

void unsupported_register(uint16_t address) {
    fault("unsupported", "this use of I/O register 0x%04x is not simulated", address);
}

void program_exit(uint16_t status) {
    if (meter.open) {
        fault("exit", "the program ended, with status %d, in the middle of an operation", status);
    }
    exit(status < STATUS_FAULT ? status : STATUS_FAULT - 1);
}

void input_ended(void) {
    exit(EXIT_SUCCESS);
}
