/* Stands in for the server on the real board code. For each 8 bytes of input (a number of cycles
 * to spend, and the timer's low 32 bits beforehand) it makes one call and sends the lb_outcome.
 * The build may define MISCHIEF, assembly that the operation runs last. */
#include "board.h"

#include <avr/io.h>

#ifndef MISCHIEF
#define MISCHIEF ""
#endif

static uint8_t request[8];

/* 8 cycles for each turn, and one more for each unit of the lowest byte's three low bits. */
static int spend(void *const *buffers) {
    uint32_t turns = lb_load32(request) >> 3;
    __asm__ volatile(
        "sbrc %1, 0\n rjmp .\n"
        ".rept 2\n sbrc %1, 1\n rjmp .\n .endr\n"
        ".rept 4\n sbrc %1, 2\n rjmp .\n .endr\n"
        "1: subi %A0, 1\n sbci %B0, 0\n sbci %C0, 0\n sbci %D0, 0\n rjmp .\n brcc 1b\n" MISCHIEF
        : "+&d"(turns)
        : "r"(request[0])
        : "r18", "r19", "r20", "r27");
    return buffers == NULL ? -2 : 0;
}

void lb_fault(lb_fault_kind kind, uintptr_t pc, uintptr_t address) {
    (void)kind, (void)pc, (void)address;
}

void lb_serve(void) {
    for (;;) {
        lb_outcome outcome;
        lb_board_read(request, sizeof request);
        TCC0.CNT = lb_load16(request + 4);
        TCC1.CNT = lb_load16(request + 6);
        lb_board_call(&outcome, spend, NULL, lb_board_memory(0).end);
        lb_board_write((const uint8_t *)&outcome, sizeof outcome);
    }
}
