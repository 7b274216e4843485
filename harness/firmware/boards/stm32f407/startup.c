/* From reset to the server: memory, floating point, clock and memory protection. */
#include "board.h"
#include "chip.h"
#include "registers.h"

#include <string.h>

extern uint8_t lb_stack_limit[], lb_static_start[], lb_data_end[], lb_bss_end[], lb_data_image[];
extern uint8_t lb_server_stack[];

/* The 16 MHz reset clock has no wait states. 168 MHz is the TCHES 2018 paper's setting: five wait
 * states, with the flash caches and prefetch off. */
static void clock_start(void) {
#if F_CPU == 168000000
    FLASH_ACR = 5;
    while ((FLASH_ACR & 7) != 5) {
    }
    /* The internal 16 MHz / M 16 * N 336 / P 2, and Q 7. The top bits are reserved. */
    RCC_PLLCFGR = (RCC_PLLCFGR & 0xF0000000u) | 16 | 336 << 6 | 7 << 24;
    RCC_CR |= RCC_CR_PLLON;
    while (!(RCC_CR & RCC_CR_PLLRDY)) {
    }
    RCC_CFGR = 5 << 10 | 4 << 13; /* APB1 / 4, APB2 / 2 */
    RCC_CFGR |= 2;                /* run from the PLL */
    while ((RCC_CFGR >> 2 & 3) != 2) {
    }
#elif F_CPU != 16000000
#error "the clock must be 16 or 168 MHz"
#endif
}

enum {
    READ_ONLY = 6 << 24,
    READ_WRITE = 3 << 24,
    NO_EXECUTE = 1 << 28,
    NORMAL_MEMORY = 1 << 17,
    DEVICE_MEMORY = 1 << 16
};

static void allow(unsigned region, uint32_t start, unsigned log_size, uint32_t access) {
    MPU_RBAR = start | MPU_RBAR_VALID | region;
    MPU_RASR = access | (log_size - 1) << 1 | 1;
}

/* Anything outside these three faults, the RAM that QEMU has and the chip lacks included. */
static void protect_memory(void) {
    allow(0, FLASH_START, 20, READ_ONLY | NORMAL_MEMORY);
    allow(1, RAM_START, 17, READ_WRITE | NO_EXECUTE | NORMAL_MEMORY);
    allow(2, PERIPHERALS_START, 18, READ_WRITE | NO_EXECUTE | DEVICE_MEMORY);
    MPU_CTRL = 1;
}

void reset(void) {
    SCB_CPACR |= 15 << 20; /* full access to the FPU, coprocessors 10 and 11 */
    FPU_FPCCR = 0;         /* a fault never returns, so it need not save floating-point registers */
    __asm__ volatile("dsb; isb" ::: "memory");
    memcpy(lb_static_start, lb_data_image, (size_t)(lb_data_end - lb_static_start));
    memset(lb_data_end, 0, (size_t)(lb_bss_end - lb_data_end));
    clock_start();
    link_start();
    timer_start();
    protect_memory();
    __asm__ volatile("dsb; isb" ::: "memory");
    lb_serve();
}

lb_region lb_board_memory(uint32_t buffer_bytes) {
    (void)buffer_bytes;
    return (lb_region){lb_stack_limit, lb_static_start};
}

/* No interrupt is enabled, and every fault escalates to the hard fault. */
__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {lb_server_stack, reset, fault_entry, fault_entry};
