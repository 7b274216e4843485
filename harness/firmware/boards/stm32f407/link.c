/* The byte stream: USART2 at 115,200 baud on PA2 (TX) and PA3 (RX), or semihosting, which is far
 * faster, when the emulator has put a mark in the last word of flash. One image serves both. */
#include "board.h"
#include "chip.h"
#include "registers.h"

#define BAUD 115200
#define EMULATED (REGISTER(FLASH_START + 0xFFFFC) == 0x554D4551) /* "QEMU" */

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT = 0x18, APPLICATION_EXIT = 0x20026 };
enum { MODE_READ = 0, MODE_WRITE = 4 };

static uint32_t input, output;

static uint32_t semihost(uint32_t request, const void *arguments) {
    register uint32_t r0 __asm__("r0") = request;
    register const void *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static uint32_t open_console(uint32_t mode) {
    return semihost(SYS_OPEN, (const uint32_t[]){(uintptr_t) ":tt", mode, 3});
}

static void semihost_move(uint32_t request, uint32_t file, uintptr_t bytes, size_t length) {
    while (length > 0) {
        uint32_t left = semihost(request, (const uint32_t[]){file, bytes, length});
        if (left >= length) {
            chip_stop();
        }
        bytes += length - left;
        length = left;
    }
}

void link_start(void) {
    if (EMULATED) {
        input = open_console(MODE_READ);
        output = open_console(MODE_WRITE);
        return;
    }
    RCC_AHB1ENR |= RCC_AHB1ENR_GPIOAEN;
    RCC_APB1ENR |= RCC_APB1ENR_USART2EN;
    (void)RCC_APB1ENR; /* a peripheral needs two cycles after its clock starts */
    /* Pins 2 and 3 take alternate function 7, and the mode that selects it. */
    GPIOA_AFRL |= 7 << 8 | 7 << 12;
    GPIOA_MODER |= 2 << 4 | 2 << 6;
    USART2_BRR = (F_CPU / APB1_DIVIDER + BAUD / 2) / BAUD;
    USART2_CR1 = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

static void await_usart(uint32_t flag) {
    while (!(USART2_SR & flag)) {
    }
}

void lb_board_read(uint8_t *out, size_t length) {
    if (EMULATED) {
        semihost_move(SYS_READ, input, (uintptr_t)out, length);
        return;
    }
    while (length-- > 0) {
        await_usart(USART_SR_RXNE);
        *out++ = (uint8_t)USART2_DR;
    }
}

void lb_board_write(const uint8_t *in, size_t length) {
    if (EMULATED) {
        semihost_move(SYS_WRITE, output, (uintptr_t)in, length);
        return;
    }
    while (length-- > 0) {
        await_usart(USART_SR_TXE);
        USART2_DR = *in++;
    }
}

void chip_stop(void) {
    if (EMULATED) {
        semihost(SYS_EXIT, (const void *)APPLICATION_EXIT);
    }
    await_usart(USART_SR_TC);
    SCB_AIRCR = SCB_AIRCR_VECTKEY | SCB_AIRCR_SYSRESETREQ;
    for (;;) {
    }
}
