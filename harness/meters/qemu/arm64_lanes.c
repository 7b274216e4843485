/* Which lanes of the operands each lane of a result comes from. */
#include "arm64_lanes.h"
#include "arm64_recipe.h"

static void same(effects *out, uint32_t code, const lane_instruction *it) {
    unsigned size = it->scalar ? it->lane : vector_size(code), traits = it->operation->traits;
    span to = v(rd(code), size), n = v(rn(code), size), m = slice(it->m, 0, size);
    if (traits & CANCELS && rn(code) == rm(code)) {
        constant(out, to);
        return;
    }
    if (it->element.size && it->scalar) {
        m = it->element;
    } else if (it->element.size) {
        m = bytes_at(SCRATCH, size);
        mix(out, m, SPANS(it->element));
    }
    if (traits & TIMED) {
        add_step(out, STEP_TIME, NOTHING, SPANS(n, m));
    }
    lanes(out, to, it->lane, SPANS(n, m, traits & ACCUMULATES ? to : NOTHING));
}

static bool extends_sign(uint32_t code, const lane_instruction *it) {
    return !bit(code, 29) && it->operation->shape != NARROW;
}

/* The part of lane `n` that a shift puts into lane `to`. */
static bitfield shifted_lane(uint32_t code, const lane_instruction *it, span to, span n) {
    unsigned traits = it->operation->traits;
    bitfield moved = {.source = n, .around = traits & INSERTS ? to : NOTHING};
    moved.sign = extends_sign(code, it);
    if (traits & LEFT) {
        moved.to = it->shift;
    } else {
        moved.from = it->shift - (moved.sign && it->shift == 8u * n.size);
    }
    unsigned there = 8 * n.size - moved.from, room = 8 * to.size - moved.to;
    moved.bits = there < room ? there : room;
    return moved;
}

static void lane_by_lane(effects *out, uint32_t code, const lane_instruction *it) {
    lane_shape shape = it->operation->shape;
    unsigned lane = it->lane, traits = it->operation->traits;
    unsigned count = it->scalar ? 1 : (shape == SAME ? vector_size(code) : 8) / lane;
    /* Forms such as SMULL2 and XTN2 have their narrow lanes in the upper half. */
    unsigned skipped = shape != SAME && !it->scalar && bit(code, 30) ? count : 0;
    bool wide_d = shape == LONG || shape == WIDE, wide_m = shape == NARROW;
    bool wide_n = shape == WIDE || shape == NARROW;
    recipe plan = {0};
    if (shape == NARROW && skipped) {
        recipe_copy(&plan, 0, v(rd(code), 8));
    }
    for (unsigned i = 0; i < count; i++) {
        span to = v_lane(rd(code), wide_d ? i : skipped + i, lane << wide_d);
        span n = v_lane(rn(code), wide_n ? i : skipped + i, lane << wide_n);
        span m =
            it->m.size ? v_lane(rm(code), wide_m ? i : skipped + i, lane << wide_m) : it->element;
        if (traits & (LEFT | RIGHT)) {
            recipe_field(&plan, to.at % 16, to.size, shifted_lane(code, it, to, n));
        } else {
            recipe_mix(&plan, to.at % 16, to.size,
                       SPANS(n, m, traits & ACCUMULATES ? to : NOTHING));
        }
    }
    recipe_write(out, &plan, v(rd(code), 16));
}

static void pairs(effects *out, uint32_t code, unsigned lane) {
    unsigned half = vector_size(code) / lane / 2;
    recipe plan = {0};
    for (unsigned i = 0; i < 2 * half; i++) {
        span pair = v_lane(i < half ? rn(code) : rm(code), i % half, 2 * lane);
        recipe_mix(&plan, i * lane, lane, SPANS(pair));
    }
    recipe_write(out, &plan, v(rd(code), 16));
}

/* SSHR by part of a byte makes neither copies nor constants, so one step will do. */
static bool keeps_bytes_apart(uint32_t code, const lane_instruction *it) {
    unsigned traits = it->operation->traits;
    return traits & LEFT || (traits & RIGHT && !(extends_sign(code, it) && it->shift % 8));
}

void arm64_lanes(effects *out, uint32_t code, const lane_instruction *it) {
    lane_shape shape = it->operation->shape;
    if (shape == ACROSS) {
        span all = v(rn(code), it->scalar ? 2 * it->lane : vector_size(code));
        mix(out, v(rd(code), it->lane), SPANS(all));
    } else if (shape == PAIRS) {
        pairs(out, code, it->lane);
    } else if (shape == SAME && !keeps_bytes_apart(code, it)) {
        same(out, code, it);
    } else {
        lane_by_lane(out, code, it);
    }
}
