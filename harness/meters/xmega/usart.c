/* USARTC0 on standard input and output. Bytes take no time on the line. */
#include "peripherals.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "stop.h"

enum { DATA = USART, STATUS, CTRLA = USART + 3, CTRLB };
enum { RECEIVED = 0x80, SENT = 0x40, ROOM = 0x20 };
enum { RECEIVER = 0x10, TRANSMITTER = 0x08, TX_PIN = 1 << 3 };

/* A loop that waits for a byte is shorter than this. */
enum { POLL_CYCLES = 64 };

static uint8_t input[4096];
static ssize_t input_length, input_used;
static uint8_t flags = ROOM;
static struct {
    uint32_t pc;
    uint64_t cycles;
} last_poll;

void usart_flush(void) {
    if (fflush(stdout) != 0) {
        input_ended(); /* the other end has gone */
    }
}

static void wait_for_input(void) {
    while (input_used == input_length) {
        usart_flush();
        ssize_t length = read(STDIN_FILENO, input, sizeof input);
        if (length > 0) {
            input_length = length;
            input_used = 0;
        } else if (length == 0 || errno != EINTR) {
            input_ended();
        }
    }
}

/* The transmitter is always ready, so an instruction that polls twice running waits for a byte.
 * A byte arrives then and only then: the cycles do not depend on when the host sent it. */
static uint8_t read_status(void) {
    bool again = last_poll.pc == chip.pc && chip.cycles - last_poll.cycles < POLL_CYCLES;
    if (again && chip.data[CTRLB] & RECEIVER) {
        wait_for_input();
        flags |= RECEIVED;
    }
    last_poll.pc = chip.pc;
    last_poll.cycles = chip.cycles;
    return flags;
}

uint8_t usart_read(uint16_t address) {
    if (address == STATUS) {
        return read_status();
    }
    if (address != DATA) {
        return chip.data[address];
    }
    if (!(flags & RECEIVED)) {
        fault("USART misuse", "DATA was read before a byte had arrived");
    }
    flags &= ~RECEIVED;
    last_poll.pc = 0;
    return input[input_used++];
}

void usart_write(uint16_t address, uint8_t value) {
    if (address == DATA) {
        if (!(chip.data[CTRLB] & TRANSMITTER) || !(chip.data[PORTC] & TX_PIN)) {
            fault("USART misuse", "a byte was sent with the transmitter off or PC3 not an output");
        }
        putchar_unlocked(value);
        flags |= SENT;
        last_poll.pc = 0;
    } else if (address == STATUS) {
        flags &= ~(value & SENT);
    } else if (address == CTRLA && value) {
        unsupported_register(address); /* interrupts */
    } else {
        chip.data[address] = value;
    }
}
