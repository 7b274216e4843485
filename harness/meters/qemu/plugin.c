/* The QEMU plugin. It cuts each block that QEMU translates into runs, and gets one callback for
 * each run. The pipeline's state passes from run to run, so the count is the same wherever QEMU
 * ends its blocks. */
#include <string.h>

#include "meter.h"
#include "model.h"
#include "qemu_api.h"
#include "tracker.h"
#include "tracking.h"

#define RUNS_BETWEEN_HANG_CHECKS (1u << 20)

typedef struct {
    pipeline before, after;
    unsigned time;
} timing;

/* Straight-line code within one function. */
typedef struct {
    uint64_t start, end;
    int32_t function;
    unsigned length;
    unsigned taken_time; /* more if its last instruction branches */
    timing branched;     /* when a branch leads here */
    timing continued;    /* when the run before does; kept for the last state met */
    const instruction *code;
    piece *tracked; /* NULL unless tracking */
} run;

static int interface_version;

static const pipeline after_branch = {.branched = true};
static const instruction no_instruction;
static const run no_run = {.length = 1, .code = &no_instruction};

static const run *previous = &no_run;
static pipeline state;
static unsigned runs;

static timing time_run(const run *self, pipeline before) {
    timing result = {.before = before, .after = before};
    for (unsigned i = 0; i < self->length; i++) {
        result.time += core_model.step(&result.after, &self->code[i]);
    }
    return result;
}

/* Charges the branch, if any, that led from the previous run to `pc`. */
static inline bool finish_previous(uint64_t pc) {
    bool taken = previous != &no_run && (pc != previous->end || state.branched);
    meter_add(taken ? previous->taken_time : 0, 0);
    if (METER_UNLIKELY(meter.options.trace)) {
        const instruction *last = &previous->code[previous->length - 1];
        if (last->flow != FLOW_NEXT) {
            meter_trace(METER_BRANCH, last->pc, last->flow == FLOW_RETURN ? taken : pc);
        }
    }
    return taken;
}

static void on_run(unsigned cpu, void *data) {
    (void)cpu;
    run *self = data;
    if (!meter.open) {
        return;
    }
    const timing *cost = &self->branched;
    if (!finish_previous(self->start)) {
        if (METER_UNLIKELY(memcmp(&state, &self->continued.before, sizeof state))) {
            self->continued = time_run(self, state);
        }
        cost = &self->continued;
    }
    state = cost->after;
    previous = self;
    if (METER_UNLIKELY(self->tracked)) {
        track_piece(self->tracked);
    }
    meter_enter(self->function);
    meter_add(cost->time, self->length);
    if (METER_UNLIKELY(++runs % RUNS_BETWEEN_HANG_CHECKS == 0)) {
        meter_check_hang(self->start);
    }
}

static void on_begin(unsigned cpu, void *data) {
    (void)cpu;
    (void)data;
    meter_open();
    if (meter.options.track) {
        tracker_open();
    }
    previous = &no_run;
    state = (pipeline){0};
}

static void on_end(unsigned cpu, void *data) {
    (void)cpu;
    uint64_t pc = ((const instruction *)data)->pc;
    finish_previous(pc);
    track_until(pc);
    meter_close();
}

static void on_access(unsigned cpu, uint32_t access, uint64_t address, void *data) {
    (void)cpu;
    (void)access;
    unsigned alignment = (unsigned)(uintptr_t)data;
    if (METER_UNLIKELY(address & (alignment - 1))) {
        meter_add(core_model.misaligned(alignment, address), 0);
    }
}

static void on_traced_access(unsigned cpu, uint32_t access, uint64_t address, void *data) {
    const instruction *self = data;
    meter_trace(METER_ADDRESS, self->pc, address);
    if (self->alignment) {
        on_access(cpu, access, address, (void *)(uintptr_t)self->alignment);
    }
}

static void decode(instruction *out, const qemu_instruction *source) {
    uint8_t bytes[4] = {0};
    out->pc = qemu_plugin_insn_vaddr(source);
    /* At the end of a page QEMU 7.2 adds bytes of the next instruction, so this is only a bound. */
    size_t size = qemu_plugin_insn_size(source);
    size = size < sizeof bytes ? size : sizeof bytes;
    if (interface_version >= QEMU_COPIES_BYTES_SINCE) {
        qemu_copy_bytes(source, bytes, size);
    } else {
        memcpy(bytes, qemu_bytes(source), size);
    }
    out->code = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    core_model.decode(out, out->code);
}

static bool closes_region(const instruction *self) {
    return self->pc == meter.options.end || self->pc == meter.options.fault;
}

/* The longest run at the start of `code`. */
static run *new_run(const instruction *code, size_t available) {
    run *self = meter_allocate(1, sizeof *self);
    self->code = code;
    self->start = code->pc;
    self->function = meter_function_at(code->pc);
    const instruction *last;
    do {
        last = &code[self->length++];
    } while (self->length < available && last->flow == FLOW_NEXT && !closes_region(last + 1) &&
             meter_function_at(last[1].pc) == self->function);
    self->end = last->pc + last->size;
    if (last->flow != FLOW_NEXT) {
        self->taken_time = core_model.taken(last);
    }
    self->branched = self->continued = time_run(self, after_branch);
    if (meter.options.track) {
        self->tracked = new_piece(code, self->length, self->function);
    }
    return self;
}

static void before(qemu_instruction *source, qemu_on_execution *callback, void *data) {
    qemu_plugin_register_vcpu_insn_exec_cb(source, callback, QEMU_NO_REGISTERS, data);
}

static void watch(qemu_instruction *source, instruction *self) {
    if (meter.options.track) {
        track_accesses(source, self);
    } else if (meter.options.trace && self->accesses_memory) {
        qemu_plugin_register_vcpu_mem_cb(source, on_traced_access, QEMU_NO_REGISTERS,
                                         QEMU_LOADS_AND_STORES, self);
    } else if (self->alignment) {
        qemu_plugin_register_vcpu_mem_cb(source, on_access, QEMU_NO_REGISTERS,
                                         QEMU_LOADS_AND_STORES, (void *)(uintptr_t)self->alignment);
    }
}

/* QEMU may run the callbacks until it exits, so their data is never freed. */
static void on_translation(uint64_t plugin, qemu_block *block) {
    (void)plugin;
    size_t count = qemu_plugin_tb_n_insns(block);
    instruction *code = meter_allocate(count, sizeof *code);
    for (size_t i = 0; i < count; i++) {
        decode(&code[i], qemu_plugin_tb_get_insn(block, i));
    }
    for (size_t i = 0, next_run = 0; i < count; i++) {
        qemu_instruction *source = qemu_plugin_tb_get_insn(block, i);
        if (closes_region(&code[i])) {
            before(source, on_end, &code[i]);
        }
        if (i == next_run) {
            run *self = new_run(&code[i], count - i);
            before(source, on_run, self);
            next_run += self->length;
        }
        if (code[i].pc == meter.options.begin) {
            before(source, on_begin, NULL);
        } else {
            watch(source, &code[i]);
        }
    }
}

/* QEMU reads this after loading the plugin. No one version suits both QEMU 8 and QEMU 9. */
int qemu_plugin_version;

__attribute__((constructor)) static void claim_version(void) {
    qemu_plugin_version = qemu_plugin_num_vcpus ? 2 : 1;
}

int qemu_plugin_install(uint64_t plugin, const qemu_info *info, int count, char **options) {
    meter_configure(count, options);
    if (strcmp(info->target, core_model.target) != 0) {
        meter_die("this meter is built for %s, and this QEMU runs %s", core_model.target,
                  info->target);
    }
    interface_version = info->version;
    if (meter.options.track) {
        tracker_start(core_model.effects, NULL);
    }
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
    return 0;
}
