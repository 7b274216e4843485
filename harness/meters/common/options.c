/* Reads the options, and sets the other parts up by them. */
#define _POSIX_C_SOURCE 200809L

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

/* NULL unless the option is NAME=VALUE with that name. */
static const char *value_of(const char *option, const char *name) {
    size_t length = strlen(name);
    if (strncmp(option, name, length) != 0 || option[length] != '=') {
        return NULL;
    }
    return option + length + 1;
}

/* Each reader says whether the option was its own. */

static bool read_address(const char *option, const char *name, uint64_t *address) {
    const char *value = value_of(option, name);
    if (value) {
        char *rest;
        *address = strtoull(value, &rest, 16);
        if (*rest || !isxdigit((unsigned char)*value)) {
            meter_die("'%s' is not a hexadecimal address", option);
        }
    }
    return value != NULL;
}

static bool read_count(const char *option, const char *name, unsigned *count) {
    const char *value = value_of(option, name);
    if (value) {
        char *rest;
        unsigned long number = strtoul(value, &rest, 10);
        if (*rest || !isdigit((unsigned char)*value) || number > UINT16_MAX) {
            meter_die("'%s' is not a number from 0 to %d", option, UINT16_MAX);
        }
        *count = (unsigned)number;
    }
    return value != NULL;
}

static bool read_switch(const char *option, const char *name, bool *on) {
    const char *value = value_of(option, name);
    if (!value || (strcmp(value, "0") != 0 && strcmp(value, "1") != 0)) {
        return false;
    }
    *on = *value == '1';
    return true;
}

static bool read_seconds(const char *option, const char *name, double *seconds) {
    const char *value = value_of(option, name);
    if (value) {
        char *rest;
        *seconds = strtod(value, &rest);
        if (*rest || !(*seconds > 0)) {
            meter_die("'%s' is not a positive number of seconds", option);
        }
    }
    return value != NULL;
}

static bool read_path(const char *option, const char *name, const char **path) {
    const char *value = value_of(option, name);
    if (value) {
        *path = strdup(value);
    }
    return value != NULL;
}

void meter_configure(int count, char **options) {
    meter_options *set = &meter.options;
    const char *symbols = NULL, *groups = NULL, *report = NULL;
    set->begin = set->end = set->fault = set->stack = set->touch = METER_NO_ADDRESS;

    for (int i = 0; i < count; i++) {
        const char *option = options[i];
        /* clang-format off */
        bool known = read_path(option, "symbols", &symbols) ||
                     read_path(option, "groups", &groups) ||
                     read_path(option, "report", &report) ||
                     read_path(option, "chunk", &set->chunk) ||
                     read_path(option, "origins", &set->origins) ||
                     read_path(option, "unset", &set->unset) ||
                     read_seconds(option, "seconds", &set->seconds) ||
                     read_switch(option, "trace", &set->trace) ||
                     read_switch(option, "track", &set->track) ||
                     read_switch(option, "listing", &set->listing) ||
                     read_address(option, "begin", &set->begin) ||
                     read_address(option, "end", &set->end) ||
                     read_address(option, "fault", &set->fault) ||
                     read_address(option, "stack", &set->stack) ||
                     read_address(option, "touch", &set->touch) ||
                     read_address(option, "slow_start", &set->slow_start) ||
                     read_address(option, "slow_end", &set->slow_end) ||
                     read_address(option, "flash_start", &set->flash_start) ||
                     read_address(option, "flash_end", &set->flash_end) ||
                     read_count(option, "wait_states", &set->wait_states) ||
                     read_count(option, "code_lines", &set->code_lines) ||
                     read_count(option, "data_lines", &set->data_lines);
        /* clang-format on */
        if (!known) {
            meter_die("unknown option '%s'", option);
        }
    }
    if (!symbols || !report || set->begin == METER_NO_ADDRESS || set->end == METER_NO_ADDRESS) {
        meter_die("the options symbols, begin, end and report are required");
    }
    if (set->listing && set->track) {
        meter_die("the options listing and track exclude each other");
    }
    if (set->wait_states ? set->flash_start >= set->flash_end : set->flash_end != 0) {
        meter_die("the options wait_states, flash_start and flash_end belong together");
    }
    meter_read_symbols(symbols);
    if (groups) {
        meter_read_groups(groups);
    }
    meter_open_report(report);
}

void meter_configure_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = meter_allocate(size, 1), *to = copy;
    char **options = meter_allocate(size, sizeof *options);
    int count = 0;

    options[count++] = to;
    for (; *text; text++) {
        if (*text != ',') {
            *to++ = *text;
        } else if (text[1] == ',') {
            *to++ = *text++;
        } else {
            options[count++] = ++to;
        }
    }
    meter_configure(count, options);
    free(options);
    free(copy);
}
