/* The way out when the meter cannot go on: a wrong option, a file that fails, or no memory. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "meter.h"

void meter_die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("meter: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(2);
}

void *meter_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        meter_die("out of memory");
    }
    return memory;
}
