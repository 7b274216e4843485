/* The labels of computed results. The quick forms are for operands that are merely secret. */
#ifndef TRACKER_COMPUTE_H
#define TRACKER_COMPUTE_H

#include <string.h>

#include "stretch.h"

#define INLINE static inline __attribute__((always_inline))
#define TROUBLE (UNDEFINED | LOST)

/* All bits of all sources, so the culprit and the origin mean nothing. */
INLINE label gathered(const action *self) {
    const label *r = tracker.registers;
    label all = 0;
    for (const uint16_t *s = self->sources, *end = s + self->source_count; s < end; s += 4) {
        all |= r[s[0]] | r[s[1]] | r[s[2]] | r[s[3]];
    }
    return all;
}

/* What the sources of an action are, with LOST, and the culprit of the first that has one. */
label operand_of(const action *self);

/* A mix, or lanes of any size. A LOST source gets a notice, and the result is not LOST. */
void compute_carefully(const action *self, label origin);

/* Whether the first two sources are registers, and both secret. */
bool compares_secrets(const action *self);

void compute_flags(const action *self, label origin);

/* Joins the registers as one outcome left them, in `other`, with those of the second outcome. */
void merge_outcomes(span bytes, const label *other, label condition);

INLINE void mix(const action *self, unsigned size, label origin) {
    label all = gathered(self), *to = &tracker.registers[self->to.at];
    if (METER_UNLIKELY(all & TROUBLE)) {
        compute_carefully(self, origin);
        return;
    }
    label first = (all & SECRETS) | origin;
    for (unsigned i = 0; i < size; i++) {
        to[i] = first + i * NEXT_ORIGIN;
    }
    apply_list_if_due(to, size, origin);
}

INLINE void mix_lanes(const action *self, unsigned size, unsigned lane, label origin) {
    label *r = tracker.registers, *to = r + self->to.at, lanes[16] = {0}, all = 0;
    const label *a = r + self->from[0].at, *b = r + self->from[1].at, *c = r + self->from[2].at;
#pragma GCC unroll 16
    for (unsigned i = 0; i < size; i++) {
        lanes[i / lane] |= a[i] | b[i] | c[i];
        all |= lanes[i / lane];
    }
    if (METER_UNLIKELY(all & TROUBLE)) {
        compute_carefully(self, origin);
        return;
    }
#pragma GCC unroll 16
    for (unsigned i = 0; i < size; i++) {
        to[i] = (lanes[i / lane] & SECRETS) + origin + i * NEXT_ORIGIN;
    }
    apply_list_if_due(to, size, origin);
}

#endif
