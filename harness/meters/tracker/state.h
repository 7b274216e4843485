/* The labels of the registers, and the numbering of origins. */
#ifndef TRACKER_STATE_H
#define TRACKER_STATE_H

#include "meter.h"
#include "tracker.h"

#define UNDEFINED (UNWRITTEN | STALE)
#define ORIGIN (~(NEXT_ORIGIN - 1))
#define REGISTER_BYTES (SCRATCH + SCRATCH_BYTES)

typedef struct {
    label registers[REGISTER_BYTES];
    label serial;      /* the next origin */
    label next_public; /* the lowest public origin that has not been passed */
    const instruction_set *set;
    tracker_peripherals peripherals;
} tracker_state;

extern tracker_state tracker;

/* Reads the origins that are public from birth: labels, in rising order. */
void read_public_origins(const char *path);

/* Of these labels, which are new and have rising origins, makes those public that should be. */
void publish(label *born, unsigned count);

static inline void publish_if_due(label *born, unsigned count, label first_origin) {
    if (METER_UNLIKELY(first_origin + count * NEXT_ORIGIN > tracker.next_public)) {
        publish(born, count);
    }
}

/* What a result inherits of two labels. Of two culprits it keeps the first. */
static inline label joined(label first, label second) {
    label blamed = first & UNDEFINED ? first : second & UNDEFINED ? second : 0;
    return ((first | second) & (SECRETS | UNDEFINED)) | (blamed & CULPRIT);
}

#endif
