/* The ATxmega128A1 as the simulator's parts share it. */
#ifndef XMEGA_CHIP_H
#define XMEGA_CHIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FLASH_BYTES = 139264,
    FLASH_WORDS = FLASH_BYTES / 2,
    IO_BYTES = 0x1000,
    SRAM_START = 0x2000,
    SRAM_BYTES = 0x2000,
    DATA_END = SRAM_START + SRAM_BYTES
};

/* The processor's own I/O registers. */
enum { CCP = 0x34, RAMPD = 0x38, RAMPX, RAMPY, RAMPZ, EIND, SPL, SPH, SREG };

typedef struct {
    uint8_t r[32];
    uint8_t data[DATA_END]; /* by address; I/O registers without behaviour live here too */
    uint8_t flash[FLASH_BYTES];
    uint32_t image_words;
    uint16_t sp;
    uint16_t stack_limit; /* the lowest address that the stack may use */

    /* cpu.c keeps these in host registers, and stores them before it calls another part. */
    uint32_t pc;                   /* in words */
    uint64_t cycles, instructions; /* before the instruction at `pc` */
} xmega_chip;

extern xmega_chip chip;

/* The pointers, and any other even register with the next one. */
enum { X = 26, Y = 28, Z = 30 };

static inline uint16_t pair(size_t low) {
    const uint8_t *bytes = &chip.r[low];
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline void set_pair(size_t low, uint16_t value) {
    uint8_t *bytes = &chip.r[low];
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

#endif
