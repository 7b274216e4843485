/* Which function an address belongs to. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

typedef struct {
    uint64_t start, end;
    int uncounted;
} symbol;

static symbol *symbols;
static int32_t symbol_count;

void meter_read_symbols(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        meter_die("cannot read %s: %s", path, strerror(errno));
    }
    symbol read;
    int fields;
    while ((fields = fscanf(file, "%" SCNx64 " %" SCNx64 " %d", &read.start, &read.end,
                            &read.uncounted)) != EOF) {
        if (fields != 3 || read.end < read.start ||
            (symbol_count && read.start < symbols[symbol_count - 1].end)) {
            meter_die("%s, line %d: expected start, end and 0 or 1, sorted and disjoint", path,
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

bool meter_is_uncounted(int32_t function) {
    return function != METER_NO_FUNCTION && symbols[function].uncounted;
}
