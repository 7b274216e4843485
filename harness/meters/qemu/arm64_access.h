/* The steps that all loads and stores have in common. */
#ifndef ARM64_ACCESS_H
#define ARM64_ACCESS_H

#include "arm64_effects.h"

typedef enum { NO_WRITE_BACK, PRE_INDEX, POST_INDEX } write_back;

/* The index and the offset are added to the base: with POST_INDEX, only after the access. */
typedef struct {
    span base, index;
    int32_t offset;
    write_back mode;
} addressing;

static inline addressing at_base(uint32_t code) {
    return (addressing){.base = x_or_sp(rn(code), 8)};
}

static inline bool on_stack(addressing address) {
    return address.base.at == SP;
}

static inline void begin_access(effects *out, addressing address) {
    span index = address.mode == POST_INDEX ? NOTHING : address.index;
    add_step(out, STEP_ADDRESS, NOTHING, SPANS(address.base, index));
    if (on_stack(address) && address.mode == PRE_INDEX) {
        add_step(out, STEP_STACK_MOVES, NOTHING, NO_SPANS)->offset = address.offset;
    }
    if (on_stack(address) && !index.size) {
        add_step(out, STEP_STACK_SHOWS, NOTHING, NO_SPANS)->offset =
            address.mode == NO_WRITE_BACK ? address.offset : 0;
    }
}

static inline void end_access(effects *out, addressing address) {
    if (address.mode != NO_WRITE_BACK && (!on_stack(address) || address.index.size)) {
        mix(out, address.base, SPANS(address.base, address.index));
    } else if (address.mode == POST_INDEX) {
        add_step(out, STEP_STACK_MOVES, NOTHING, NO_SPANS)->offset = address.offset;
    }
}

/* Leaves the rest of the register as it is. */
static inline step *load_part(effects *out, span to, unsigned offset) {
    step *added = add_step(out, STEP_LOAD, to, NO_SPANS);
    added->offset = offset;
    return added;
}

/* Zeroes the rest of the register. Memory is read even for the zero register. */
static inline void load(effects *out, span to, unsigned size, unsigned offset) {
    to = to.size ? to : bytes_at(SCRATCH, size);
    load_part(out, to, offset)->zeros = bytes_above(to);
}

/* The zero register is stored from the last of the scratch bytes. */
static inline void store(effects *out, span from, unsigned size, unsigned offset) {
    if (!from.size) {
        from = bytes_at(SCRATCH + SCRATCH_BYTES - size, size);
        constant(out, from);
    }
    add_step(out, STEP_STORE, NOTHING, SPANS(from))->offset = offset;
}

/* Two loads of one register are unpredictable: it may keep either. */
static inline void load_pair(effects *out, span first, span second, unsigned size) {
    bool same = first.size && second.size && first.at == second.at;
    load(out, first, size, 0);
    load(out, same ? NOTHING : second, size, size);
    if (same) {
        mix(out, first, SPANS(first, bytes_at(SCRATCH, size)));
    }
}

#endif
