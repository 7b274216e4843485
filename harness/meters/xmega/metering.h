/* Joins the processor to what the meters share; see cpu.h for `watch` and chip.h for the rest. */
#ifndef XMEGA_METERING_H
#define XMEGA_METERING_H

/* Takes the options of docs/meters.md, and marks the instructions of `program` to watch. Without
 * this call the program just runs. */
void start_metering(const char *options);

#endif
