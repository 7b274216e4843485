#ifndef LB_BENCH_CYCLES_H
#define LB_BENCH_CYCLES_H

#include <stdint.h>

/* The clocks that the last operation computed for. */
extern uint64_t lb_bench_cycles;

#endif
