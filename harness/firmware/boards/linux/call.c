/* Calls an operation, and checks the registers that it must preserve. There is no timer here:
 * a meter counts instructions, or Google Benchmark takes the time. */
#include "board.h"

/* invoke.S. The registers are x19-x29, d8-d15 and sp, or rbx, rbp, r12-r15 and rsp. */
#if defined(__aarch64__)
#define REGISTERS 20
#else
#define REGISTERS 7
#endif
int lb_invoke(void *const *buffers, lb_function *run, uint8_t *stack_top);
uint64_t lb_saved_registers[REGISTERS], lb_server_sp;

void lb_board_pause(void) {}

void lb_board_resume(void) {}

void lb_board_call(lb_outcome *outcome, lb_function *run, void *const *buffers,
                   uint8_t *stack_top) {
    uint64_t before[REGISTERS];
    for (unsigned i = 0; i < REGISTERS; i++) {
        before[i] = i < REGISTERS - 1 ? 0x9E3779B97F4A7C15u * (i + 1) : (uintptr_t)stack_top;
        lb_saved_registers[i] = before[i];
    }
    outcome->status = lb_invoke(buffers, run, stack_top);
    for (unsigned i = 0; i < REGISTERS; i++) {
        outcome->clobbered |= (uint64_t)(lb_saved_registers[i] != before[i]) << i;
    }
}
