/* A label for each byte of memory, kept in pages that are made when first used. */
#ifndef TRACKER_SHADOW_H
#define TRACKER_SHADOW_H

#include "state.h"

#define PAGE_BYTES 4096u
#define RECENT_PAGES 1024u

typedef struct {
    uint64_t start, end;
} range;

static inline bool holds(range outer, uint64_t address, uint64_t size) {
    return address >= outer.start && address + size <= outer.end;
}

typedef struct page {
    uint64_t start;
    struct page *next;
    label labels[PAGE_BYTES];
} page;

extern page *all_pages, *recent_pages[RECENT_PAGES];

page *find_page(uint64_t start);

/* The labels from there to the end of the page follow it. */
static inline label *shadow(uint64_t address) {
    page *found = recent_pages[address / PAGE_BYTES % RECENT_PAGES];
    if (METER_UNLIKELY(!found || address - found->start >= PAGE_BYTES)) {
        found = find_page(address - address % PAGE_BYTES);
    }
    return &found->labels[address % PAGE_BYTES];
}

static inline bool on_one_page(uint64_t address, unsigned size) {
    return address % PAGE_BYTES + size <= PAGE_BYTES;
}

/* Labels an operation's memory as unwritten, without making pages for all of it. */
void unwrite(range memory);

/* Keeps these bits of each label, and adds those. */
void relabel(range bytes, label kept, label added);

#endif
