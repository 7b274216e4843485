/* Runs one instruction on the simulator's processor, for test_avr_effects.py. Only the bytes that
 * address_used names are given their values and read back, so that is put to the test too. */
#include <setjmp.h>
#include <string.h>

#include "addresses.h"
#include "avr_bytes.h"
#include "cpu.h"
#include "peripherals.h"
#include "stop.h"
#include "watch.h"

enum { START = 0x1000, RAN = 1, FAULTED };

static jmp_buf back;
static uint8_t untouched[DATA_END];

void fault(const char *kind, const char *format, ...) {
    (void)kind, (void)format;
    longjmp(back, FAULTED);
}

void program_exit(uint16_t status) {
    fault("exit", "%d", status);
}

uint8_t io_read(uint16_t address) {
    return chip.data[address];
}

void io_write(uint16_t address, uint8_t value) {
    chip.data[address] = value;
}

void watch(void) {
    if (chip.instructions) {
        longjmp(back, RAN);
    }
}

static void set_registers(const uint8_t *array) {
    memcpy(chip.r, array, 32);
    memcpy(&chip.data[RAMPD], &array[AT_RAMPD], SPL - RAMPD);
    memcpy(&chip.sp, &array[control(SPL).at], 2);
    chip.data[SREG] = 0;
    for (int bit = 0; bit < 7; bit++) {
        chip.data[SREG] |= array[flag_of(1 << bit).at] << bit;
    }
}

static void get_registers(uint8_t *array) {
    memcpy(array, chip.r, 32);
    memcpy(&array[AT_RAMPD], &chip.data[RAMPD], SPL - RAMPD);
    memcpy(&array[control(SPL).at], &chip.sp, 2);
    for (int bit = 0; bit < 7; bit++) {
        array[flag_of(1 << bit).at] = chip.data[SREG] >> bit & 1;
    }
}

typedef struct {
    int32_t next_pc, address, size, loads, stores, strayed;
    uint8_t bytes[4];
} outcome;

static bool runs(void) {
    chip.pc = START;
    chip.instructions = chip.sp_halves = 0;
    /* Any target will do: with the count about to wrap, watch() is called before it is read. */
    chip.image_words = 1 << 24;
    chip.cycles = UINT64_MAX - 100;
    for (int i = 1; i <= 3; i++) {
        program[START + i].run = OP_WATCHED;
    }
    switch (setjmp(back)) {
    case 0:
        cpu_run();
    case RAN:
        return true;
    }
    return false;
}

/* False after a fault. */
bool run_one(uint32_t code, uint8_t *array, const uint8_t memory[256], outcome *out) {
    const op *o = &program[START];
    program[START] = decode_words(START, (uint16_t)code, (uint16_t)(code >> 16));
    set_registers(array);
    const int32_t address = out->address = address_used(o);
    out->size = address == NO_ADDRESS ? 0 : is_call(o) || o->kind == OP_RET ? RETURN_BYTES : 1;
    out->loads = !is_store(o) && !is_call(o);
    out->stores = !out->loads || is_between(o, OP_SBI, OP_CBI);
    if (address >= FLASH_SPACE ? address >= FLASH_SPACE + FLASH_BYTES : address >= DATA_END - 3) {
        return false;
    }
    uint8_t *bytes = address >= FLASH_SPACE ? &chip.flash[address - FLASH_SPACE]
                                            : &chip.data[out->size ? address : 0];
    for (int i = 0; i < out->size; i++) {
        bytes[i] = memory[(address + i) % 256];
    }
    const bool ran = runs();
    get_registers(array);
    out->next_pc = (int32_t)(2 * chip.pc);
    memcpy(out->bytes, bytes, (size_t)out->size);
    memset(bytes, 0, (size_t)out->size);
    memset(&chip.data[RAMPD], 0, SREG + 1 - RAMPD);
    out->strayed = memcmp(chip.data, untouched, DATA_END) != 0;
    return ran;
}

bool note_address(const op *o) {
    (void)o;
    return false;
}
