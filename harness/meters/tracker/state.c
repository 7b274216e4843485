#include "state.h"

#include <stdio.h>
#include <stdlib.h>

/* Those below are the host's, for the bytes of inputs. */
#define FIRST_COMPUTED (NEXT_ORIGIN << 30)

tracker_state tracker = {.serial = FIRST_COMPUTED, .next_listed = UINT64_MAX};
uint64_t tracker_stamp = 1;

static label *listed;
static size_t listed_count, passed;

void read_listed_origins(const char *path) {
    FILE *file = meter_open_to_read(path);
    if (fseek(file, 0, SEEK_END)) {
        meter_die("%s is not a plain file", path);
    }
    size_t room = (size_t)ftell(file) / sizeof(label);
    listed = meter_allocate(room + 1, sizeof(label));
    rewind(file);
    listed_count = fread(listed, sizeof(label), room, file);
    fclose(file);
    listed[listed_count] = UINT64_MAX;
    tracker.next_listed = listed[0];
}

void apply_list(label *born, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        while (tracker.next_listed <= (born[i] | ~ORIGIN)) {
            if ((tracker.next_listed & ORIGIN) == (born[i] & ORIGIN)) {
                born[i] = (born[i] & ~SECRETS) | (tracker.next_listed & SECRETS);
            }
            tracker.next_listed = listed[++passed];
        }
    }
}

static int by_origin(const void *a, const void *b) {
    label first = *(const label *)a & ORIGIN, second = *(const label *)b & ORIGIN;
    return (first > second) - (first < second);
}

/* This origin is later than those still to be born in the running stretch, so it is looked up. */
label tracker_computed(const label *sources, size_t count) {
    label origin = tracker.serial, result = 0;
    tracker.serial += NEXT_ORIGIN;
    for (size_t i = 0; i < count; i++) {
        result = joined(result, sources[i]);
    }
    const label *found =
        listed_count ? bsearch(&origin, listed, listed_count, sizeof origin, by_origin) : NULL;
    return found ? (result & ~SECRETS) | *found : result | origin;
}
