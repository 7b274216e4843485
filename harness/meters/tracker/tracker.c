/* The start of a region, and its report. */
#include <inttypes.h>

#include "memory.h"
#include "notices.h"

static uint64_t stamp_at_opening;

static void write_secret(FILE *out, label byte, const char **separator) {
    if (byte & SECRETS) {
        fprintf(out, "%s%" PRIu64, *separator, byte);
        *separator = ",";
    }
}

static void write_secrets(FILE *out, span registers, const char **separator) {
    for (unsigned i = 0; i < registers.size; i++) {
        write_secret(out, tracker.registers[registers.at + i], separator);
    }
}

static void write_residue(FILE *out) {
    const char *separator = "";
    fputs(",\"residue\":[", out);
    write_secrets(out, tracker.set->data, &separator);
    write_secrets(out, tracker.set->status, &separator);
    for (const page *each = all_pages; each; each = each->next) {
        for (unsigned i = 0; i < PAGE_BYTES; i++) {
            if (holds(memory.stack, each->start + i, 1)) {
                write_secret(out, each->labels[i], &separator);
            }
        }
    }
    fputc(']', out);
}

static void write_report(FILE *out) {
    write_notices(out);
    write_residue(out);
    fputs(",\"buffers\":[", out);
    for (unsigned i = 0; i < memory.buffer_count; i++) {
        fprintf(out, "%s%" PRIu64, i ? "," : "", memory.buffers[i].bytes.start);
    }
    fputc(']', out);
    forget_notices();
}

/* Static memory that start-up leaves as it finds it. */
static void read_unset(const char *path) {
    FILE *file = meter_open_to_read(path);
    const uint64_t offset = tracker.set->data_space;
    uint64_t start, end;
    while (fscanf(file, "%" SCNx64 " %" SCNx64, &start, &end) == 2) {
        relabel((range){start - offset, end - offset}, 0, UNWRITTEN);
    }
    fclose(file);
}

void tracker_start(const instruction_set *set, const tracker_peripherals *peripherals) {
    tracker.set = set;
    if (peripherals) {
        tracker.peripherals = *peripherals;
    }
    if (meter.options.origins) {
        read_listed_origins(meter.options.origins);
    }
    if (meter.options.unset) {
        read_unset(meter.options.unset);
    }
    meter.write_more = write_report;
}

void tracker_open(void) {
    for (unsigned i = 0; i < REGISTER_BYTES; i++) {
        tracker.registers[i] = CONSTANT;
    }
    tracker.depth = 0;
    memory.live = (range){memory.stack.end, memory.stack.end};
    move_stack_pointer(memory.stack.end);
    stamp_at_opening = ++tracker_stamp;
}

void tracker_stack_at(uint64_t address) {
    move_stack_pointer(address);
    if (tracker_stamp == stamp_at_opening) {
        relabel(memory.live, 0, CONSTANT);
    }
}

void tracker_cannot_follow(uint64_t pc) {
    take_notice(NOTICE_UNKNOWN, pc, 0, 0, NULL);
}

void tracker_constant(span bytes) {
    for (unsigned i = 0; i < bytes.size; i++) {
        tracker.registers[bytes.at + i] = CONSTANT;
    }
}
