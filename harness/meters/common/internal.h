/* Between the files of this folder. */
#ifndef METER_INTERNAL_H
#define METER_INTERNAL_H

#include <stdio.h>

#include "meter.h"

void meter_read_symbols(const char *path);
bool meter_is_uncounted(int32_t function);

void meter_open_report(const char *path);

/* Each writes fields of the report's JSON object; the tree comes first. */
void meter_write_tree(FILE *out);
void meter_write_sites(FILE *out);

/* Sites point at nodes: forget both together. */
void meter_forget_tree(void);
void meter_forget_sites(void);

#endif
