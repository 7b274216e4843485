/* The time of an operation is the simulated core's. The rest of the board is Linux's main.c. */
#include "board.h"
#include "cycles.h"

uint64_t lb_bench_cycles;

void lb_board_pause(void) {}

void lb_board_resume(void) {}

void lb_board_call(lb_outcome *outcome, lb_function *run, void *const *buffers,
                   uint8_t *stack_top) {
    (void)stack_top;
    lb_bench_cycles = 0;
    outcome->status = run(buffers);
    outcome->count = lb_bench_cycles;
}
