/* Times an operation in nanoseconds, and checks the registers that it must preserve. */
#define _POSIX_C_SOURCE 200809L
#include "board.h"

#include <time.h>

/* invoke.S. The registers are x19-x29, d8-d15 and sp, or rbx, rbp, r12-r15 and rsp. */
#if defined(__aarch64__)
#define REGISTERS 20
#else
#define REGISTERS 7
#endif
int lb_invoke(void *const *buffers, lb_function *run, uint8_t *stack_top);
uint64_t lb_saved_registers[REGISTERS], lb_server_sp;

static uint64_t elapsed;

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

void lb_board_pause(void) {
    elapsed += now();
}

void lb_board_resume(void) {
    elapsed -= now();
}

void lb_board_call(lb_outcome *outcome, lb_function *run, void *const *buffers,
                   uint8_t *stack_top) {
    uint64_t before[REGISTERS];
    for (unsigned i = 0; i < REGISTERS; i++) {
        before[i] = i < REGISTERS - 1 ? 0x9E3779B97F4A7C15u * (i + 1) : (uintptr_t)stack_top;
        lb_saved_registers[i] = before[i];
    }
    elapsed = 0;
    lb_board_resume();
    outcome->status = lb_invoke(buffers, run, stack_top);
    lb_board_pause();
    outcome->count = elapsed;
    for (unsigned i = 0; i < REGISTERS; i++) {
        outcome->clobbered |= (uint64_t)(lb_saved_registers[i] != before[i]) << i;
    }
}
