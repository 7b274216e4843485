/* Finds the operation and the operands of Advanced SIMD arithmetic, vector or scalar. */
#include "arm64_lanes.h"

/* `half` is for the groups that repeat another's floating point in half precision. */
static bool find(lane_instruction *it, const lane_operation *group, uint32_t code, unsigned opcode,
                 unsigned size, bool half) {
    for (const lane_operation *row = group; row->u; row++) {
        unsigned sizes = it->scalar ? row->scalar : row->vector, traits = row->traits;
        if (row->opcode == opcode && bit(row->u, bit(code, 29)) && bit(sizes, size) &&
            (!half || traits & FLOAT)) {
            it->operation = row;
            it->half = half || traits & HALF;
            it->lane = it->half         ? 2
                       : traits & FLOAT ? 4 << size % 2
                       : traits & BYTES ? 1
                                        : 1 << size;
            return true;
        }
    }
    return false;
}

static bool shift_by_immediate(lane_instruction *it, uint32_t code) {
    unsigned high = field(code, 22, 19), amount = field(code, 22, 16);
    if (!high || !find(it, arm64_shifts, code, field(code, 15, 11), 31 - __builtin_clz(high), 0)) {
        return false;
    }
    it->shift = it->operation->traits & LEFT ? amount - 8 * it->lane : 16 * it->lane - amount;
    return true;
}

static bool by_element(lane_instruction *it, uint32_t code) {
    if (!find(it, arm64_by_element, code, field(code, 15, 12), field(code, 23, 22), false)) {
        return false;
    }
    unsigned at = 8 * bit(code, 11) + 2 * field(code, 21, 20);
    it->element = v_lane(it->lane == 2 ? rm(code) % 16 : rm(code), at / it->lane, it->lane);
    return it->lane < 8 || !bit(code, 21);
}

static bool one_operand(lane_instruction *it, uint32_t code) {
    unsigned opcode = field(code, 16, 12), size = field(code, 23, 22), group = field(code, 20, 17);
    bool half = group == 12 && size % 2;
    if (group == 8) {
        return find(it, arm64_across, code, opcode, size, false);
    }
    if ((group && !half) || !find(it, arm64_two_registers, code, opcode, size, half)) {
        return false;
    }
    it->shift = it->operation->traits & LEFT ? 8 * it->lane : 0;
    return true;
}

static bool two_operands(lane_instruction *it, uint32_t code) {
    unsigned size = field(code, 23, 22), opcode = field(code, 15, 11);
    it->m = v(rm(code), 16);
    if (!bit(code, 10)) {
        return bit(code, 21) && find(it, arm64_three_different, code, opcode / 2, size, false);
    }
    if (bit(code, 21)) {
        return find(it, arm64_three_same, code, opcode, size, false);
    }
    if (bit(code, 15)) {
        return find(it, arm64_three_extra, code, opcode % 16, size, false);
    }
    return size % 2 && opcode < 8 && find(it, arm64_three_same, code, 24 + opcode, size, true);
}

static bool find_group(lane_instruction *it, uint32_t code) {
    if (bit(code, 24)) {
        return bit(code, 10) ? !bit(code, 23) && shift_by_immediate(it, code)
                             : by_element(it, code);
    }
    return bit(code, 21) && field(code, 11, 10) == 2 ? one_operand(it, code)
                                                     : two_operands(it, code);
}

static bool has_enough_lanes(const lane_instruction *it, uint32_t code) {
    lane_shape shape = it->operation->shape;
    unsigned least = shape == ACROSS ? 4 : shape == SAME || shape == PAIRS ? 2 : 1;
    return it->scalar || vector_size(code) / it->lane >= least;
}

bool arm64_vector(effects *out, uint32_t code) {
    lane_instruction it = {.scalar = bit(code, 28)};
    if (bit(code, 31) || !find_group(&it, code) || !has_enough_lanes(&it, code)) {
        return false;
    }
    if (it.operation->traits & TWICE) {
        it.lane *= 2;
    }
    out->extension = it.half ? "fp16" : it.operation->extension;
    arm64_lanes(out, code, &it);
    return true;
}
