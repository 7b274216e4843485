/* The sites of a trace. Their number depends on the program, and not on how long it runs. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define BUCKETS (1u << 16)
#define NODE_STRIDE 40503u /* BUCKETS divided by the golden ratio */

meter_site *meter_recent_sites[METER_KINDS][METER_RECENT_SITES];

static meter_site *buckets[BUCKETS];
static bool used;

meter_site *meter_find_site(meter_kind kind, uint64_t pc) {
    meter_site **bucket = &buckets[(pc / 2 + (uint32_t)meter.node->number * NODE_STRIDE) % BUCKETS];
    meter_site *site = *bucket;
    while (site && (site->pc != pc || site->node != meter.node || site->kind != kind)) {
        site = site->next;
    }
    if (!site) {
        site = meter_allocate(1, sizeof *site);
        /* From 1, so that values of 0 move the hash too. */
        *site = (meter_site){.node = meter.node,
                             .pc = pc,
                             .hash = 1,
                             .lowest = UINT64_MAX,
                             .kind = kind,
                             .next = *bucket};
        *bucket = site;
        used = true;
    }
    return site;
}

void meter_forget_sites(void) {
    if (!used) {
        return;
    }
    for (size_t i = 0; i < BUCKETS; i++) {
        while (buckets[i]) {
            meter_site *site = buckets[i];
            buckets[i] = site->next;
            free(site);
        }
    }
    memset(meter_recent_sites, 0, sizeof meter_recent_sites);
    used = false;
}

void meter_write_sites(FILE *out) {
    static const char *const kinds[METER_KINDS] = {"branch", "address"};
    const char *separator = "";
    fputs(",\"sites\":[", out);
    for (size_t i = 0; i < BUCKETS; i++) {
        for (const meter_site *site = buckets[i]; site; site = site->next) {
            if (site->node->counted) {
                fprintf(out,
                        "%s[%d,\"%s\",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]",
                        separator, site->node->number, kinds[site->kind], site->pc, site->count,
                        site->hash, site->lowest, site->highest);
                separator = ",";
            }
        }
    }
    fputc(']', out);
}
