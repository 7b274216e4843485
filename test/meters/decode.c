/* Lets Python ask the plugin's decoders about one instruction. */
#include "instruction.h"

void decode(bool thumb, uint32_t code, int fields[7]) {
    instruction out = {0};
    if (thumb) {
        thumb_decode(&out, code);
    } else {
        arm64_decode(&out, code);
    }
    fields[0] = out.size;
    fields[1] = out.flow != FLOW_NEXT;
    fields[2] = out.accesses_memory;
    fields[3] = out.kind == KIND_DIVIDE || out.kind == KIND_FLOAT_DIVIDE;
    fields[4] = out.address;
    fields[5] = out.results;
    fields[6] = out.kind == KIND_MULTIPLY;
}
