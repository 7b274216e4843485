/* The processor runs unobserved between watched instructions: those where the running function
 * can change or a region opens or closes and, for a trace, those that it records. */
#include "metering.h"

#include "decode.h"
#include "meter.h"

/* avr-gcc's symbols place the data space here. */
enum { DATA_SPACE = 0x800000 };

static bool metering, opening;
static int32_t function_at[sizeof program / sizeof *program];
static uint64_t charged_cycles, charged_instructions;
static const op *branch; /* traced once its destination is known */

static bool chooses(const op *o) {
    return is_between(o, OP_BREQ, OP_SBIS) || is_between(o, OP_IJMP, OP_EICALL);
}

static bool uses_pointer(const op *o) {
    return is_between(o, OP_LD, OP_ELPM);
}

static void mark_successor(uint32_t pc, uint32_t next) {
    bool traced = meter.options.trace && chooses(&program[pc]);
    if (next < chip.image_words && (traced || function_at[next] != function_at[pc])) {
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
    if (meter.options.trace && (chooses(o) || uses_pointer(o))) {
        mark(pc);
    }
    if (2 * pc == meter.options.begin && is_between(o, OP_RCALL, OP_CALL)) {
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

static void charge(void) {
    meter_add(chip.cycles - charged_cycles, chip.instructions - charged_instructions);
    charged_cycles = chip.cycles;
    charged_instructions = chip.instructions;
}

/* A displacement is a constant, so the pointer stands for the address. */
static void trace(const op *o) {
    if (chooses(o)) {
        branch = o;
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
        meter_trace(METER_BRANCH, 2 * (uint64_t)(branch - program), address);
        branch = NULL;
    }
    if (opens) {
        meter_open();
    }
    opening = address == meter.options.begin;
    if (address == meter.options.end || address == meter.options.fault) {
        meter_close();
    }
    meter_enter(function_at[chip.pc]);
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
