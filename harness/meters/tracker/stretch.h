/* A stretch as it is followed: its instructions' steps as one list of actions. */
#ifndef TRACKER_STRETCH_H
#define TRACKER_STRETCH_H

#include "state.h"

/* The first kinds come in forms for 1, 2, 4, 8 and 16 bytes, and one for any size. */
enum { SIZE_FORMS = 6 };

typedef enum {
    ACT_MOVE = 0,
    ACT_CONSTANT = 1 * SIZE_FORMS,
    ACT_MIX = 2 * SIZE_FORMS,
    ACT_BYTES = 3 * SIZE_FORMS, /* lanes of one byte */
    ACT_LOAD = 4 * SIZE_FORMS,
    ACT_STORE = 5 * SIZE_FORMS,
    ACT_LANES_OF_2 = 6 * SIZE_FORMS, /* of a vector of 16 bytes */
    ACT_LANES_OF_4,
    ACT_LANES_OF_8,
    ACT_LANES,
    ACT_FLAGS,
    ACT_ADDRESS,
    ACT_BRANCH,
    ACT_TIME,
    ACT_ZERO_BLOCK,
    ACT_STACK_MOVES,
    ACT_STACK_SET,
    ACT_STACK_SHOWS,
    ACT_UNKNOWN,
    ACT_EXTENSION,
    /* The next `offset` actions happen only if `access` was used, or without one if the stretch's
     * last instruction branched; for ACT_UNLESS, only if not. */
    ACT_IF,
    ACT_UNLESS,
    /* Nothing shows which happened: the next `offset` actions, or the `otherwise` after those. Both
     * are followed, and what they write is merged with the sources. */
    ACT_EITHER
} action_kind;

typedef struct {
    uint8_t kind, lane;
    uint16_t otherwise;
    span to, from[MOST_SOURCES];
    int32_t offset;
    uint32_t origin; /* of its first result, counted from the stretch's first */
    /* Each byte of the sources, with repeats up to a multiple of four. */
    uint16_t source_count;
    const uint16_t *sources;
    union {
        const tracker_access *access;
        const char *extension;
    };
    uint64_t pc;
} action;

struct stretch {
    action *actions;
    size_t count;
    uint32_t origins;
    uint64_t last_pc, end;
    bool calls, returns;
};

/* Drops the actions whose results are overwritten unread, and settles the form of the others. */
void refine(stretch *self);

#endif
