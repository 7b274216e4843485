#include "state.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Those below are the host's, for the bytes of inputs. */
#define FIRST_COMPUTED (NEXT_ORIGIN << 30)

tracker_state tracker = {.serial = FIRST_COMPUTED, .next_public = UINT64_MAX};
uint64_t tracker_stamp = 1;

static label *public_origins;
static size_t public_count, passed;

void read_public_origins(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) {
        meter_die("cannot read %s: %s", path, strerror(errno));
    }
    size_t room = (size_t)ftell(file) / sizeof(label);
    public_origins = meter_allocate(room + 1, sizeof(label));
    rewind(file);
    public_count = fread(public_origins, sizeof(label), room, file);
    fclose(file);
    public_origins[public_count] = UINT64_MAX;
    tracker.next_public = public_origins[0];
}

void publish(label *born, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        while (tracker.next_public <= (born[i] & ORIGIN)) {
            if (tracker.next_public == (born[i] & ORIGIN)) {
                born[i] &= ~SECRETS;
            }
            tracker.next_public = public_origins[++passed];
        }
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const label *)a > *(const label *)b) - (*(const label *)a < *(const label *)b);
}

/* This origin is later than those still to be born in the running stretch, so it is looked up. */
label tracker_computed(const label *sources, size_t count) {
    label origin = tracker.serial, result = 0;
    tracker.serial += NEXT_ORIGIN;
    for (size_t i = 0; i < count; i++) {
        result = joined(result, sources[i]);
    }
    if (public_count && bsearch(&origin, public_origins, public_count, sizeof origin, by_value)) {
        result &= ~SECRETS;
    }
    return result | origin;
}
