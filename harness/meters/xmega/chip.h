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

/* avr-gcc's symbols place the data space here. */
enum { DATA_SPACE = 0x800000 };

/* The processor's own I/O registers. */
enum { CCP = 0x34, RAMPD = 0x38, RAMPX, RAMPY, RAMPZ, EIND, SPL, SPH, SREG };

static inline bool is_processor_register(uint16_t address) {
    return address >= RAMPD && address <= SREG;
}

typedef struct {
    uint8_t r[32];
    uint8_t data[DATA_END]; /* by address; I/O registers without behaviour live here too */
    uint8_t flash[FLASH_BYTES];
    uint32_t image_words;
    uint16_t sp;
    uint8_t sp_halves;    /* while only one byte of SP has been set: 1 for SPL, 2 for SPH */
    uint16_t stack_limit; /* the lowest address that the stack may use */
    uint16_t lowest_sp;   /* since the meter last looked */

    /* `instructions` as it was after the last call and the last return, and that call's end. */
    uint64_t called_at, returned_at;
    uint32_t return_pc;

    /* cpu.c keeps these in host registers, and stores them before it calls another part. */
    uint32_t pc;                   /* in words */
    uint64_t cycles, instructions; /* before the instruction at `pc` */
} xmega_chip;

extern xmega_chip chip;

static inline void note_stack_pointer(void) {
    chip.lowest_sp = chip.sp < chip.lowest_sp ? chip.sp : chip.lowest_sp;
}

/* The pointers, and any other even register with the next one. */
enum { X = 26, Y = 28, Z = 30 };

/* The I/O register that extends a pointer to 24 bits. */
static inline uint8_t ramp_of(uint8_t pointer) {
    return RAMPX + (pointer - X) / 2;
}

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
