/* The ATxmega128A1 at 32 MHz. The host is on USARTC0 (PC2 in, PC3 out) at 115,200 baud, 8N1. */
#include "board.h"

#include <avr/io.h>
#include <stdlib.h>

/* The server's own stack, at the top of RAM. */
#define SERVER_STACK_BYTES 256

/* 32 MHz / (16 * (131 * 2^-3 + 1)) = 115,108 baud. */
#define BAUD_SELECT 131
#define BAUD_SCALE (-3)

/* What the timer sees of call.S: the `sts` that starts it, the `eicall`, and an `ldi`. */
#define TIMER_OVERHEAD (2 + 3 + 1)

/* The end of static RAM; the board file defines it for the linker. */
extern uint8_t lb_stack_limit[];

/* call.S */
int lb_timed_call(void *const *buffers, lb_function *run, uint8_t *stack_top, uint32_t *clobbered);
void lb_timed_empty_transfer(void);

static uint32_t pauses;

void lb_board_read(uint8_t *out, size_t length) {
    while (length-- > 0) {
        loop_until_bit_is_set(USARTC0.STATUS, USART_RXCIF_bp);
        *out++ = USARTC0.DATA;
    }
}

void lb_board_write(const uint8_t *in, size_t length) {
    while (length-- > 0) {
        loop_until_bit_is_set(USARTC0.STATUS, USART_DREIF_bp);
        USARTC0.DATA = *in++;
    }
}

lb_region lb_board_memory(uint32_t buffer_bytes) {
    (void)buffer_bytes;
    return (lb_region){lb_stack_limit, (uint8_t *)(RAMEND + 1 - SERVER_STACK_BYTES)};
}

/* TCC0 has stopped and its last carry has arrived, so no wrap can fall between the reads. */
static uint64_t take_count(void) {
    uint64_t count = (uint64_t)TCD0.CNT << 32 | (uint32_t)TCC1.CNT << 16 | TCC0.CNT;
    TCC0.CNT = 0;
    TCC1.CNT = 0;
    TCD0.CNT = 0;
    return count - TIMER_OVERHEAD;
}

void lb_board_call(lb_outcome *outcome, lb_function *run, void *const *buffers,
                   uint8_t *stack_top) {
    uint32_t clobbered;
    pauses = 0;
    outcome->status = lb_timed_call(buffers, run, stack_top, &clobbered);
    outcome->clobbered = clobbered;
    outcome->count = take_count();

    /* The timer also ran in each transfer before its pause and after it. A meter counts neither. */
    const uint32_t transfers = pauses;
    if (transfers > 0) {
        lb_timed_empty_transfer();
        outcome->count -= transfers * (uint32_t)take_count();
    }
}

void lb_board_pause(void) {
    TCC0.CTRLA = TC_CLKSEL_OFF_gc;
    __asm__ volatile("" : : : "memory");
    pauses++;
}

void lb_board_resume(void) {
    TCC0.CTRLA = TC_CLKSEL_DIV1_gc;
}

void abort(void) {
    lb_fault(LB_FAULT_ABORT, 0, 0);
    exit(EXIT_FAILURE);
}

/* The 32 kHz oscillator steadies the baud rate through the DFLL. Both DFLLs are turned on,
 * since early revisions of the chip are reported to need that. */
static void start_clock(void) {
    const uint8_t oscillators = OSC_RC2MEN_bm | OSC_RC32MEN_bm | OSC_RC32KEN_bm;
    OSC.CTRL = oscillators;
    while ((OSC.STATUS & oscillators) != oscillators) {
    }
    _PROTECTED_WRITE(CLK.CTRL, CLK_SCLKSEL_RC32M_gc);
    DFLLRC2M.CTRL = DFLL_ENABLE_bm;
    DFLLRC32M.CTRL = DFLL_ENABLE_bm;
}

static void start_usart(void) {
    PORTC.OUTSET = PIN3_bm;
    PORTC.DIRSET = PIN3_bm;
    USARTC0.CTRLC = USART_CHSIZE_8BIT_gc;
    USARTC0.BAUDCTRLB = (BAUD_SCALE & 15) << USART_BSCALE_gp;
    USARTC0.BAUDCTRLA = BAUD_SELECT;
    USARTC0.CTRLB = USART_RXEN_bm | USART_TXEN_bm;
}

/* Each timer's overflow clocks the next through an event channel: 48 bits, with no interrupt. */
static void chain_timers(void) {
    EVSYS.CH0MUX = EVSYS_CHMUX_TCC0_OVF_gc;
    TCC1.CTRLA = TC_CLKSEL_EVCH0_gc;
    EVSYS.CH1MUX = EVSYS_CHMUX_TCC1_OVF_gc;
    TCD0.CTRLA = TC_CLKSEL_EVCH1_gc;
}

int main(void) {
    start_clock();
    start_usart();
    chain_timers();
    lb_serve();
}
