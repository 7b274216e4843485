/* Which function an address belongs to. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

enum { PLAIN, UNCOUNTED, WRITTEN_FRAME };

typedef struct {
    uint64_t start, end;
    int kind;
    uint64_t groups;
} symbol;

static symbol *symbols;
static int32_t symbol_count;

FILE *meter_open_to_read(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        meter_die("cannot read %s: %s", path, strerror(errno));
    }
    return file;
}

void meter_read_symbols(const char *path) {
    FILE *file = meter_open_to_read(path);
    symbol read = {0};
    int fields;
    while ((fields = fscanf(file, "%" SCNx64 " %" SCNx64 " %d", &read.start, &read.end,
                            &read.kind)) != EOF) {
        if (fields != 3 || read.end < read.start ||
            (symbol_count && read.start < symbols[symbol_count - 1].end)) {
            meter_die("%s, line %d: expected start, end and a kind, sorted and disjoint", path,
                      symbol_count + 1);
        }
        symbols = realloc(symbols, (size_t)(symbol_count + 1) * sizeof *symbols);
        if (!symbols) {
            meter_die("out of memory");
        }
        symbols[symbol_count++] = read;
    }
    fclose(file);
}

void meter_read_groups(const char *path) {
    FILE *file = meter_open_to_read(path);
    int function, group, fields;
    while ((fields = fscanf(file, "%d %d", &function, &group)) != EOF) {
        if (fields != 2 || function < 0 || function >= symbol_count || group < 0 ||
            group >= METER_MOST_GROUPS) {
            meter_die("%s: expected a function's number, and a group's below %d", path,
                      METER_MOST_GROUPS);
        }
        symbols[function].groups |= UINT64_C(1) << group;
    }
    fclose(file);
}

int32_t meter_function_at(uint64_t address) {
    int32_t low = 0, high = symbol_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (address < symbols[middle].start) {
            high = middle;
        } else if (address >= symbols[middle].end) {
            low = middle + 1;
        } else {
            return middle;
        }
    }
    return METER_NO_FUNCTION;
}

bool meter_starts_at(int32_t function, uint64_t address) {
    return function != METER_NO_FUNCTION && symbols[function].start == address;
}

uint64_t meter_groups_of(int32_t function) {
    return function == METER_NO_FUNCTION ? 0 : symbols[function].groups;
}

bool meter_is_uncounted(int32_t function) {
    return function != METER_NO_FUNCTION && symbols[function].kind == UNCOUNTED;
}

bool meter_has_written_frame(int32_t function) {
    return function != METER_NO_FUNCTION && symbols[function].kind == WRITTEN_FRAME;
}
