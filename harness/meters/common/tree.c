/* The call tree. It follows functions and not call instructions, so tail calls need no special
 * care; recursion folds into the function's outermost call. */
#include <inttypes.h>
#include <stdlib.h>

#include "internal.h"

/* No function has the root's number, so the first one to run becomes its child. */
#define ROOT {.function = INT32_MIN, .number = -1}

static meter_node root = ROOT;
static meter_node *newest = &root;

meter_state meter = {.node = &root};

static meter_node *child_of(meter_node *parent, int32_t function) {
    for (meter_node *child = parent->child; child; child = child->sibling) {
        if (child->function == function) {
            return child;
        }
    }
    meter_node *child = meter_allocate(1, sizeof *child);
    child->function = function;
    child->number = newest->number + 1;
    child->counted = (parent == &root || parent->counted) && !meter_is_uncounted(function);
    child->parent = parent;
    child->sibling = parent->child;
    parent->child = child;
    newest->next = child;
    newest = child;
    return child;
}

void meter_move(int32_t function) {
    if (!meter.open) {
        return;
    }
    meter_node *caller = meter.node->parent;
    while (caller && caller->function != function) {
        caller = caller->parent;
    }
    if (caller) {
        meter.node = caller;
    } else {
        meter.node = child_of(meter.node, function);
    }
}

void meter_forget_tree(void) {
    for (meter_node *node = root.next, *next; node; node = next) {
        next = node->next;
        free(node);
    }
    root = (meter_node)ROOT;
    meter.node = newest = &root;
}

void meter_write_tree(FILE *out) {
    uint64_t count = 0, instructions = 0;
    fputs("\"nodes\":[", out);
    for (const meter_node *node = root.next; node; node = node->next) {
        uint64_t time = node->counted ? node->time : 0;
        count += time;
        instructions += node->counted ? node->instructions : 0;
        fprintf(out, "%s[%d,%d,%" PRIu64 "]", node->number ? "," : "", node->parent->number,
                node->function, time);
    }
    fprintf(out, "],\"count\":%" PRIu64 ",\"instructions\":%" PRIu64 ",\"at\":%d", count,
            instructions, meter.node->number);
}
