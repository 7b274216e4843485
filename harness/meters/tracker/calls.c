#include "calls.h"

#include "memory.h"
#include "notices.h"

#define MOST_PRESERVED 32

typedef struct {
    uint64_t return_address, callee, stack_pointer;
    meter_node *caller;
    label ends[MOST_PRESERVED][2]; /* of each register's lowest and highest bytes */
} call;

static call calls[MOST_CALLS];

/* Constants share an origin, so one gets its own here: another constant must not pass for it. */
static label with_own_origin(label *byte) {
    if ((*byte & ORIGIN) <= CONSTANT) {
        *byte = (*byte & ~ORIGIN) | tracker.serial;
    }
    tracker.serial += NEXT_ORIGIN;
    return *byte;
}

void begin_call(uint64_t pc, uint64_t return_address, uint64_t callee) {
    if (tracker.depth == MOST_CALLS) {
        return;
    }
    if (tracker.depth && meter_has_written_frame(meter.node->function)) {
        range frame = {memory.live.start, calls[tracker.depth - 1].stack_pointer};
        relabel(frame, ~(UNDEFINED | CULPRIT), 0);
    }
    tracker.call_pcs[tracker.depth] = pc;
    call *self = &calls[tracker.depth++];
    self->return_address = return_address;
    self->callee = callee;
    self->stack_pointer = memory.live.start;
    self->caller = meter.node;
    for (unsigned i = 0; tracker.set->preserved[i].name; i++) {
        span bytes = tracker.set->preserved[i].bytes;
        self->ends[i][0] = with_own_origin(&tracker.registers[bytes.at]);
        self->ends[i][1] = with_own_origin(&tracker.registers[bytes.at + bytes.size - 1]);
    }
}

/* The notice has LOST if the callee only handed on what a deeper call had lost. */
static void lose(const call *self, const named_register *changed) {
    label *bytes = &tracker.registers[changed->bytes.at];
    meter_node *callee = meter.node;
    meter.node = self->caller;
    notice *seen = take_notice(NOTICE_CLOBBER, tracker.call_pcs[tracker.depth], *bytes & LOST,
                               self->callee, changed->name);
    meter.node = callee;
    for (unsigned i = 0; i < changed->bytes.size; i++) {
        if (!(bytes[i] & UNDEFINED)) {
            bytes[i] = (bytes[i] & ~CULPRIT) | LOST | blame(seen);
        }
    }
}

void end_call(uint64_t address) {
    unsigned level = tracker.depth;
    while (level && calls[level - 1].return_address != address) {
        level--;
    }
    if (!level) {
        return;
    }
    const call *self = &calls[tracker.depth = level - 1];
    for (unsigned i = 0; tracker.set->preserved[i].name; i++) {
        span bytes = tracker.set->preserved[i].bytes;
        label changes = (self->ends[i][0] ^ tracker.registers[bytes.at]) |
                        (self->ends[i][1] ^ tracker.registers[bytes.at + bytes.size - 1]);
        if (changes & ORIGIN) {
            lose(self, &tracker.set->preserved[i]);
        }
    }
}
