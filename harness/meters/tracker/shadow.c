#include "shadow.h"

#define BUCKETS 4096u

page *all_pages, *recent_pages[RECENT_PAGES];

typedef struct entry {
    page page;
    struct entry *same_bucket;
} entry;

static entry *buckets[BUCKETS];
static range unwritten;

static void unwrite_page(page *self) {
    for (unsigned i = 0; i < PAGE_BYTES; i++) {
        if (holds(unwritten, self->start + i, 1)) {
            self->labels[i] = UNWRITTEN;
        }
    }
}

page *find_page(uint64_t start) {
    entry **bucket = &buckets[start / PAGE_BYTES % BUCKETS], *found = *bucket;
    while (found && found->page.start != start) {
        found = found->same_bucket;
    }
    if (!found) {
        found = meter_allocate(1, sizeof *found);
        found->page.start = start;
        found->page.next = all_pages;
        found->same_bucket = *bucket;
        all_pages = &found->page;
        *bucket = found;
        unwrite_page(&found->page);
    }
    return recent_pages[start / PAGE_BYTES % RECENT_PAGES] = &found->page;
}

void unwrite(range memory) {
    unwritten = memory;
    for (page *each = all_pages; each; each = each->next) {
        unwrite_page(each);
    }
}

void relabel(range bytes, label kept, label added) {
    for (uint64_t address = bytes.start; address < bytes.end; address++) {
        label *each = shadow(address);
        *each = (*each & kept) | added;
    }
}
