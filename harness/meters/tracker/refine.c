/* Makes a stretch quick to follow. Most flags are never read, and most sizes are a word's. */
#include "stretch.h"

#include <stdlib.h>
#include <string.h>

static bool only_computes(const action *self) {
    return self->kind == ACT_MOVE || self->kind == ACT_CONSTANT || self->kind == ACT_MIX ||
           self->kind == ACT_LANES;
}

static size_t governed_by(const action *self) {
    bool governs = self->kind == ACT_IF || self->kind == ACT_UNLESS || self->kind == ACT_EITHER;
    return governs ? (size_t)self->offset + self->otherwise : 0;
}

/* Conditional actions all stay, and hide no earlier result. */
static void find_unread(const stretch *self, const bool *conditional, bool *needless) {
    bool wanted[REGISTER_BYTES] = {0};
    memset(wanted, true, SCRATCH);
    for (size_t i = self->count; i-- > 0;) {
        const action *each = &self->actions[i];
        if (!conditional[i]) {
            needless[i] = only_computes(each) && !memchr(wanted + each->to.at, true, each->to.size);
            memset(wanted + each->to.at, false, each->to.size);
        }
        for (unsigned k = 0; k < MOST_SOURCES && !needless[i]; k++) {
            memset(wanted + each->from[k].at, true, each->from[k].size);
        }
    }
}

static void find_repeated_stack(const stretch *self, const bool *conditional, bool *needless) {
    bool shown = false;
    for (size_t i = 0; i < self->count; i++) {
        action_kind kind = self->actions[i].kind;
        if (kind == ACT_STACK_SHOWS && !conditional[i]) {
            needless[i] = shown;
            shown = true;
        } else if (kind == ACT_STACK_MOVES || kind == ACT_STACK_SET) {
            shown = false;
        }
    }
}

static void drop_needless(stretch *self) {
    bool *conditional = meter_allocate(2 * self->count + 1, sizeof(bool));
    bool *needless = conditional + self->count;
    for (size_t i = 0; i < self->count; i++) {
        memset(conditional + i + 1, true, governed_by(&self->actions[i]));
    }
    find_unread(self, conditional, needless);
    find_repeated_stack(self, conditional, needless);
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (!needless[i]) {
            self->actions[kept++] = self->actions[i];
        }
    }
    self->count = kept;
    free(conditional);
}

static void list_sources(action *self) {
    unsigned count = 0;
    for (unsigned k = 0; k < MOST_SOURCES; k++) {
        count += self->from[k].size;
    }
    uint16_t *sources = meter_allocate(count + 4, sizeof *sources);
    for (unsigned k = 0; k < MOST_SOURCES; k++) {
        for (unsigned i = 0; i < self->from[k].size; i++) {
            sources[self->source_count++] = (uint16_t)(self->from[k].at + i);
        }
    }
    while (self->source_count % 4) {
        sources[self->source_count++] = sources[0];
    }
    self->sources = sources;
}

static unsigned size_form(unsigned size) {
    unsigned form = 0;
    while (form < SIZE_FORMS - 1 && size != 1u << form) {
        form++;
    }
    return form;
}

/* The quick forms take exactly three sources. */
static unsigned lanes_form(action *self) {
    bool vector = self->to.size == 16 && self->lane <= 8;
    if (self->from[3].size || self->to.size > 16 || !(self->lane == 1 || vector)) {
        return ACT_LANES;
    }
    for (unsigned k = 1; k < 3; k++) {
        self->from[k] = self->from[k].size ? self->from[k] : self->from[0];
    }
    return self->lane == 1 ? ACT_BYTES + size_form(self->to.size)
                           : ACT_LANES_OF_2 + size_form(self->lane) - 1;
}

static unsigned form_of(action *self) {
    span flags = tracker.set->flags;
    bool computes = self->kind == ACT_MIX || self->kind == ACT_LANES;
    if (computes && !self->from[0].size) {
        return ACT_CONSTANT + size_form(self->to.size);
    }
    if (self->kind == ACT_LANES) {
        return lanes_form(self);
    }
    if (self->kind == ACT_MIX && self->to.at >= flags.at && self->to.at < flags.at + flags.size) {
        return ACT_FLAGS;
    }
    unsigned size = self->kind == ACT_STORE ? self->from[0].size : self->to.size;
    return self->kind + (self->kind <= ACT_STORE ? size_form(size) : 0);
}

void refine(stretch *self) {
    drop_needless(self);
    for (action *each = self->actions; each < self->actions + self->count; each++) {
        bool copies = each->kind == ACT_MOVE || each->kind == ACT_CONSTANT;
        if (!copies && each->kind != ACT_STORE && each->kind != ACT_LANES) {
            list_sources(each);
        }
        each->origin = self->origins;
        self->origins += copies ? 0 : each->to.size;
        each->kind = (uint8_t)form_of(each);
    }
}
