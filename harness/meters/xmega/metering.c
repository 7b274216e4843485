/* The processor runs unobserved between watched instructions: those where the running function
 * can change, a call arrives or a region opens or closes, and those that a trace or listing
 * records. */
#include "metering.h"

#include "addresses.h"
#include "decode.h"
#include "meter.h"

static bool metering, opening;
static int32_t function_at[sizeof program / sizeof *program];
static uint64_t charged_cycles, charged_instructions;
static const op *branch; /* traced once its destination is known */
static const op *listed; /* once its time is known */
static bool listed_reads_io;
static uint16_t stack_top;

static bool chooses(const op *o) {
    return is_between(o, OP_BREQ, OP_SBIS) || is_between(o, OP_IJMP, OP_EICALL);
}

static bool always_leaves(const op *o) {
    return is_between(o, OP_RJMP, OP_JMP) || o->kind == OP_RET;
}

static bool uses_pointer(const op *o) {
    return is_between(o, OP_LD, OP_ELPM);
}

static bool is_listed(uint32_t pc) {
    return meter.options.listing && meter_groups_of(function_at[pc]);
}

static void mark_successor(uint32_t pc, uint32_t next) {
    bool traced = meter.options.trace && chooses(&program[pc]);
    if (next < chip.image_words &&
        (traced || is_listed(pc) || function_at[next] != function_at[pc])) {
        mark(next);
    }
}

static void mark_around(uint32_t pc) {
    const op *o = &program[pc];
    mark_successor(pc, pc + words_at(pc));
    if (is_between(o, OP_CPSE, OP_SBIS)) {
        mark_successor(pc, pc + 1 + o->k);
    } else if (is_between(o, OP_BREQ, OP_BRBC) || is_between(o, OP_RJMP, OP_CALL)) {
        mark_successor(pc, o->k);
    }
    if (meter.options.trace && (chooses(o) || always_leaves(o) || uses_pointer(o))) {
        mark(pc);
    }
    /* A call of the next instruction only makes room on the stack. */
    if (is_between(o, OP_RCALL, OP_CALL) && (o->k != pc + 1 || 2 * pc == meter.options.begin)) {
        mark(o->k);
    }
}

void start_metering(const char *options) {
    meter_configure_text(options);
    metering = true;
    if (meter.options.stack != METER_NO_ADDRESS) {
        uint64_t limit = meter.options.stack % DATA_SPACE;
        if (limit < SRAM_START || limit >= DATA_END) {
            meter_die("the stack's limit is not in SRAM");
        }
        chip.stack_limit = (uint16_t)limit;
    }
    for (uint32_t pc = 0; pc < sizeof function_at / sizeof *function_at; pc++) {
        function_at[pc] = meter_function_at(2 * pc);
    }
    for (uint32_t pc = 0; pc < chip.image_words; pc++) {
        mark_around(pc);
    }
    mark(meter.options.begin / 2);
    mark(meter.options.end / 2);
    mark(meter.options.fault / 2);
}

/* cpu.c names each instruction's cycles. This tells which of them depend on what it met. */
static void list(const op *o, int64_t cycles) {
    const uint32_t pc = (uint32_t)(o - program);
    const char *rule = NULL;
    int64_t more = 0;
    if (is_between(o, OP_BREQ, OP_BRBC)) {
        rule = "branch taken", more = cycles - 1;
    } else if (is_between(o, OP_CPSE, OP_SBIS)) {
        rule = "skip taken", more = chip.pc - (pc + 1);
    } else if (listed_reads_io) {
        rule = "load from I/O", more = -1;
    }
    meter_list(2 * pc, NULL, cycles - more);
    if (more) {
        meter_list(2 * pc, rule, more);
    }
}

static bool reads_io(const op *o) {
    bool loads = o->kind == OP_LDS || is_between(o, OP_LD, OP_LDD);
    return loads && address_used(o) < SRAM_START;
}

static void charge(void) {
    if (listed) {
        list(listed, (int64_t)(chip.cycles - charged_cycles));
        listed = NULL;
    }
    if (meter.node->counted) {
        meter_reach(stack_top - chip.lowest_sp, 2 * chip.pc);
    }
    chip.lowest_sp = UINT16_MAX;
    meter_add(chip.cycles - charged_cycles, chip.instructions - charged_instructions);
    charged_cycles = chip.cycles;
    charged_instructions = chip.instructions;
}

/* A displacement is a constant, so the pointer stands for the address. */
static void trace(const op *o) {
    if (chooses(o)) {
        branch = o;
    } else if (always_leaves(o)) {
        meter_trace(METER_BRANCH, 2 * chip.pc, o->kind == OP_RET ? METER_RETURNS : 2 * o->k);
    } else if (uses_pointer(o)) {
        uint32_t page = o->kind == OP_ELPM ? chip.data[RAMPZ] : 0;
        meter_trace(METER_ADDRESS, 2 * chip.pc, page << 16 | pair(o->kind >= OP_LPM ? Z : o->r));
    }
}

bool update_metering(void) {
    const uint32_t address = 2 * chip.pc;
    const bool opens = opening;
    if (!metering) {
        return false;
    }
    charge();
    if (branch) {
        bool calls = is_between(branch, OP_ICALL, OP_EICALL);
        meter_trace(METER_BRANCH, 2 * (uint64_t)(branch - program),
                    calls ? address + METER_CALLS : address);
        branch = NULL;
    }
    if (opens) {
        meter_open();
        stack_top = chip.sp + RETURN_BYTES;
        note_stack_pointer();
    }
    opening = address == meter.options.begin;
    if (address == meter.options.end || address == meter.options.fault) {
        meter_close();
    }
    const meter_arrival how = chip.instructions == chip.called_at     ? METER_CALLED
                              : chip.instructions == chip.returned_at ? METER_RETURNED
                                                                      : METER_JUMPED;
    if (how != METER_JUMPED || function_at[chip.pc] != meter.node->function) {
        meter_move(function_at[chip.pc], address, how, 2 * chip.return_pc);
    }
    if (meter_lists()) {
        listed = &program[chip.pc];
        listed_reads_io = reads_io(listed);
    }
    if (meter.options.trace && meter.open) {
        trace(&program[chip.pc]);
    }
    return opens;
}

void stop_metering(const char *kind, const char *message) {
    if (metering) {
        charge();
        meter_stop(kind, 2 * chip.pc, "%s", message);
    }
}
