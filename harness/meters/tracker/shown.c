/* Acts on what the firmware shows. The labels of the bytes that cross to or from the host go
 * through a file, which holds one chunk at a time: the protocol has each side wait for the other.
 */
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "memory.h"
#include "notices.h"

#define CHUNK_BYTES 1024 /* LB_CHUNK */

static void exchange(label *labels, size_t count, bool sending) {
    static int file = -1;
    if (file < 0 && meter.options.chunk) {
        file = open(meter.options.chunk, O_RDWR);
    }
    size_t size = count * sizeof *labels;
    if (count > CHUNK_BYTES ||
        (sending ? pwrite(file, labels, size, 0) : pread(file, labels, size, 0)) != (ssize_t)size) {
        meter_die("cannot exchange %zu labels with the host: %s", count, strerror(errno));
    }
}

/* In a region, the operation has asked for this transfer, and is to blame for where it goes. */
static void transfer(range bytes, bool sending) {
    label labels[CHUNK_BYTES];
    unsigned count = (unsigned)(bytes.end - bytes.start);
    if (!sending) {
        exchange(labels, count, false);
    }
    for (unsigned i = 0; i < count && i < CHUNK_BYTES; i++) {
        uint64_t address = bytes.start + i;
        if (meter.open && sending) {
            load_carefully(0, &labels[i], address, 1, 0, 0);
        } else if (meter.open) {
            store_carefully(0, &labels[i], address, 1, 0);
        } else if (sending) {
            labels[i] = *shadow(address);
        } else {
            *shadow(address) = labels[i];
        }
    }
    if (sending) {
        exchange(labels, count, true);
    }
}

/* The notices of the last operation are gone, so no culprit points at one any more. */
static void begin_operation(range stack) {
    for (page *each = all_pages; each; each = each->next) {
        for (label *byte = each->labels; byte < each->labels + PAGE_BYTES; byte++) {
            bool untouched = !*byte || *byte == UNWRITTEN;
            *byte = untouched ? *byte : (*byte & (ORIGIN | SECRETS)) | EARLIER;
        }
    }
    memory = (memory_map){.stack = stack};
}

static void declassify(range bytes) {
    uint64_t call = tracker.depth ? tracker.call_pcs[tracker.depth - 1] : 0;
    for (uint64_t address = bytes.start; address < bytes.end; address++) {
        label *byte = shadow(address);
        if (*byte & SECRETS) {
            take_notice(NOTICE_DECLASSIFIED, call, *byte & SECRETS, 0, NULL)->address++;
            *byte &= ~SECRETS;
        }
    }
}

static void act(lb_shown kind, range bytes) {
    switch (kind) {
    case LB_SHOW_STACK:
        begin_operation(bytes);
        break;
    case LB_SHOW_SLOTS:
        memory.slots = bytes;
        unwrite((range){memory.stack.start, bytes.end});
        break;
    case LB_SHOW_INPUT:
    case LB_SHOW_OUTPUT:
    case LB_SHOW_CONVERTED:
        if (memory.buffer_count < MOST_BUFFERS) {
            memory.buffers[memory.buffer_count++] = (buffer){bytes, kind != LB_SHOW_INPUT};
        }
        if (kind == LB_SHOW_CONVERTED) {
            relabel(bytes, 0, CONSTANT);
        }
        break;
    case LB_SHOW_RECEIVED:
    case LB_SHOW_SENDING:
        transfer(bytes, kind == LB_SHOW_SENDING);
        break;
    case LB_SHOW_PUBLIC:
        declassify(bytes);
        break;
    default:
        meter_die("the firmware shows something of an unknown kind");
    }
}

void tracker_shown(const meter_shown *message) {
    act(message->kind, (range){message->start, message->end});
}
