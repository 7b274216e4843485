/* Counts cycles with the core's 32-bit counter, and its wraps with a slow timer beside it. */
#include "board.h"
#include "chip.h"
#include "registers.h"
#include "wraps.h"

#define PRESCALER 4096

/* invoke.S. The registers are r4-r11, s16-s31 and sp. */
#define REGISTERS 25
int lb_invoke(void *const *buffers, lb_function *run, uint8_t *stack_top);
uint32_t lb_saved_registers[REGISTERS], lb_cycles, lb_overhead;

void timer_start(void) {
    DEMCR |= DEMCR_TRCENA;
    RCC_APB1ENR |= RCC_APB1ENR_TIM2EN;
    (void)RCC_APB1ENR;
    TIM2_PSC = PRESCALER - 1;
}

void lb_board_pause(void) {
    DWT_CTRL &= ~DWT_CTRL_CYCCNTENA;
    TIM2_CR1 = 0;
}

void lb_board_resume(void) {
    TIM2_CR1 = TIM_CR1_CEN;
    DWT_CTRL |= DWT_CTRL_CYCCNTENA;
}

void lb_board_call(lb_outcome *outcome, lb_function *run, void *const *buffers,
                   uint8_t *stack_top) {
    uint32_t before[REGISTERS];
    TIM2_EGR = TIM_EGR_UG; /* clears the count and loads the prescaler */
    for (unsigned i = 0; i < REGISTERS; i++) {
        before[i] = i < REGISTERS - 1 ? 0x9E3779B9u * (i + 1) : (uintptr_t)stack_top;
        lb_saved_registers[i] = before[i];
    }
    lb_board_resume();
    outcome->status = lb_invoke(buffers, run, stack_top);
    lb_board_pause();
    /* An overhead of 0 means that the counter stands still, as under QEMU. */
    uint64_t estimate = (uint64_t)TIM2_CNT * PRESCALER * TIMER_DIVIDER;
    outcome->count = lb_overhead == 0 ? 0 : with_wraps(lb_cycles - lb_overhead, estimate);
    for (unsigned i = 0; i < REGISTERS; i++) {
        outcome->clobbered |= (uint64_t)(lb_saved_registers[i] != before[i]) << i;
    }
}
