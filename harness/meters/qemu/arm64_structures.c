/* LD1 to LD4 and ST1 to ST4. Each form returns the bytes that it transfers, or 0 if undefined. */
#include "arm64_access.h"

static bool loads(uint32_t code) {
    return bit(code, 22);
}

static void transfer(effects *out, uint32_t code, span part, unsigned offset, bool zeroes) {
    if (loads(code)) {
        load_part(out, part, offset)->zeros = zeroes ? bytes_above(part) : 0;
    } else {
        store(out, part, part.size, offset);
    }
}

static unsigned whole_registers(effects *out, uint32_t code) {
    static const uint8_t counts[16] = {4, 0, 4, 0, 3, 0, 3, 1, 2, 0, 2};
    unsigned opcode = field(code, 15, 12), count = counts[opcode], size = vector_size(code);
    bool interleaves = opcode % 4 == 0;
    unsigned lane = interleaves ? 1u << field(code, 11, 10) : size;
    if (bit(code, 21) || (interleaves && lane == size)) {
        return 0;
    }
    for (unsigned i = 0; i < count * size / lane; i++) {
        span part = v_lane(rd(code) + i % count, i / count, lane);
        transfer(out, code, part, i * lane, i / count == size / lane - 1);
    }
    return count * size;
}

static unsigned to_all_lanes(effects *out, uint32_t code, unsigned count) {
    unsigned lane = 1 << field(code, 11, 10);
    for (unsigned i = 0; i < count; i++) {
        load_part(out, v(rd(code) + i, lane), i * lane);
        replicate(out, v(rd(code) + i, vector_size(code)), lane);
    }
    return loads(code) && !bit(code, 12) ? count * lane : 0;
}

static unsigned one_lane(effects *out, uint32_t code) {
    unsigned count = 2 * bit(code, 13) + bit(code, 21) + 1, lane = 1 << field(code, 15, 14);
    unsigned at = 8 * bit(code, 30) + field(code, 12, 10);
    if (lane == 8) {
        return to_all_lanes(out, code, count);
    }
    if (lane == 4 && at % 8 == 1) {
        lane = 8;
        at--;
    }
    for (unsigned i = 0; i < count; i++) {
        transfer(out, code, v_lane(rd(code) + i, at / lane, lane), i * lane, false);
    }
    return at % lane ? 0 : count * lane;
}

bool arm64_structures(effects *out, uint32_t code) {
    addressing address = at_base(code);
    if (bit(code, 23)) {
        address.mode = POST_INDEX;
        address.index = x(rm(code), 8);
    } else if (rm(code)) {
        return false;
    }
    begin_access(out, address);
    address.offset = bit(code, 24) ? one_lane(out, code) : whole_registers(out, code);
    end_access(out, address);
    return address.offset;
}
