/* Runs the simulator's processor and libsimavr's ATmega2560 in step. Before each instruction it
 * compares the two, and then writes a new random instruction under both program counters.
 *
 *     lockstep SEED COUNT     prints how often each kind ran, or the first difference
 *     lockstep                prints every word that the decoder takes as illegal */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu.h"
#include "decode.c"
#include "peripherals.h"
#include "stop.h"
#include "watch.h"

#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>

/* An ATmega has its I/O registers 32 higher, and one with no behaviour within reach of `sbi`. */
enum { MEGA_IO = 32, PLAIN_IO = 0x1E, MARGIN_WORDS = 0x900, MARGIN_BYTES = 0x100 };

#define AS_NAME(name) #name,
static const char *const names[] = {KINDS(AS_NAME)};

/* An XMEGA's cycles less an ATmega's, from the instruction set manual. */
static const int slower[OP_RET + 1] = {
    [OP_LD_DEC] = 1, [OP_LDD] = 1,     [OP_LDS] = 1,   [OP_SBIC] = 1,    [OP_SBIS] = 1,
    [OP_ST] = -1,    [OP_ST_INC] = -1, [OP_PUSH] = -1, [OP_SBI] = -1,    [OP_CBI] = -1,
    [OP_RCALL] = -1, [OP_ICALL] = -1,  [OP_CALL] = -1, [OP_EICALL] = -1,
};

xmega_chip chip;
static avr_t *mega;
static uint64_t state, limit, counts[OP_RET + 1];
static op last;
static uint16_t last_word;

/* Knuth's 64-bit linear congruential generator. */
static uint32_t below(uint32_t bound) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 32) % bound;
}

void fault(const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s after %s (%04x): ", kind, names[last.kind], last_word);
    vprintf(format, arguments);
    exit(1);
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

static void expect(const char *what, bool same) {
    if (!same) {
        fault("difference", "%s", what);
    }
}

static void compare(void) {
    uint8_t sreg;
    READ_SREG_INTO(mega, sreg);
    expect("flags", sreg == chip.data[SREG]);
    expect("registers", !memcmp(mega->data, chip.r, 32));
    expect("program counter", mega->pc == 2 * chip.pc);
    expect("stack pointer", _avr_sp_get(mega) == chip.sp);
    expect("cycles", mega->cycle == chip.cycles);
    expect("RAMPZ", mega->data[MEGA_IO + RAMPZ] == chip.data[RAMPZ]);
    expect("I/O", mega->data[MEGA_IO + PLAIN_IO] == chip.data[PLAIN_IO]);
    expect("SRAM", !memcmp(mega->data + SRAM_START, chip.data + SRAM_START, SRAM_BYTES));
}

static void set_register(int number, uint8_t value) {
    mega->data[number] = chip.r[number] = value;
}

static void set_data(uint16_t address, uint8_t value) {
    mega->data[address + (address < SRAM_START ? MEGA_IO : 0)] = chip.data[address] = value;
}

static void set_word(uint32_t pc, uint16_t word) {
    mega->flash[2 * pc] = chip.flash[2 * pc] = word & 255;
    mega->flash[2 * pc + 1] = chip.flash[2 * pc + 1] = word >> 8;
}

static uint16_t some_address(void) {
    return SRAM_START + MARGIN_BYTES + below(SRAM_BYTES - 2 * MARGIN_BYTES);
}

static bool is_inside(uint32_t pc) {
    return pc >= MARGIN_WORDS && pc < FLASH_WORDS - MARGIN_WORDS;
}

static uint16_t some_word(void) {
    size_t row = below(sizeof encodings / sizeof *encodings);
    return encodings[row].bits | (below(0x10000) & ~encodings[row].mask);
}

/* Makes the addresses of the instruction at `pc` ones that both chips treat alike. */
static bool make_comparable(uint32_t pc) {
    const op o = decode(pc);
    const uint16_t word = flash_word(pc);
    const uint32_t target = MARGIN_WORDS + below(FLASH_WORDS - 2 * MARGIN_WORDS);
    if (o.kind <= OP_WATCHED || word == 0x9518) { /* an ATmega's `reti` also sets I */
        return false;
    }
    if (o.kind >= OP_CPSE && o.kind <= OP_SBIS && (flash_word(pc + 1) & 0xFE0C) == 0x960C) {
        return false; /* simavr 1.6 takes these `adiw` and `sbiw` for two words */
    }
    if (o.kind == OP_IN || o.kind == OP_OUT) {
        const uint16_t address = below(2) ? SREG : PLAIN_IO;
        set_word(pc, (word & ~0x060F) | (address & 15) | (address & 0x30) << 5);
    } else if (o.kind == OP_SBI || o.kind == OP_CBI || o.kind == OP_SBIC || o.kind == OP_SBIS) {
        set_word(pc, (word & ~0x00F8) | PLAIN_IO << 3);
    } else if (o.kind == OP_LDS || o.kind == OP_STS) {
        set_word(pc + 1, some_address());
    } else if (o.kind >= OP_LD && o.kind <= OP_STD) {
        set_register(o.r + 1, some_address() >> 8);
    } else if (o.kind == OP_ELPM) {
        set_data(RAMPZ, below(2));
    } else if (o.kind == OP_JMP || o.kind == OP_CALL) {
        set_word(pc, (word & ~0x01F1) | target >> 16);
        set_word(pc + 1, target & 0xFFFF);
    } else if (o.kind >= OP_IJMP && o.kind <= OP_EICALL) {
        set_register(Z, target & 255);
        set_register(Z + 1, target >> 8 & 255);
        set_data(EIND, target >> 16);
        return is_inside(target & 0xFFFF) || o.kind == OP_EIJMP || o.kind == OP_EICALL;
    } else if (o.kind == OP_RET) {
        for (int i = 0; i < 3; i++) {
            set_data(chip.sp + 3 - i, target >> 8 * i & 255);
        }
    }
    return is_inside(pc) || o.kind == OP_JMP;
}

void watch(void) {
    static const uint8_t edges[] = {0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0x81, 0xFE, 0xFF};
    compare();
    if (chip.instructions == limit) {
        for (int kind = OP_NOP; kind <= OP_RET; kind++) {
            printf("%s %lu\n", names[kind], (unsigned long)counts[kind]);
        }
        exit(0);
    }
    set_data(RAMPZ, 0);
    set_register(below(32), below(2) ? edges[below(sizeof edges)] : below(256));
    if (below(32) == 0) {
        _avr_sp_set(mega, chip.sp = some_address());
    }
    do {
        set_word(chip.pc, some_word());
        set_word(chip.pc + 1, some_word());
    } while (!make_comparable(chip.pc));

    last = program[chip.pc] = decode(chip.pc);
    last_word = flash_word(chip.pc);
    program[chip.pc].run = OP_WATCHED;
    counts[last.kind]++;
    mega->run_cycle_count = 0;
    mega->pc = avr_run_one(mega);
    mega->cycle += slower[last.kind];
}

static void list_illegal_words(void) {
    for (uint32_t word = 0; word <= 0xFFFF; word++) {
        chip.flash[0] = word & 255;
        chip.flash[1] = word >> 8;
        if (decode(0).kind == OP_ILLEGAL) {
            printf("%u\n", word);
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 3) {
        list_illegal_words();
        return 0;
    }
    state = strtoull(argv[1], NULL, 10);
    limit = strtoull(argv[2], NULL, 10);
    mega = avr_make_mcu_by_name("atmega2560");
    mega->ramend = DATA_END - 1;
    avr_init(mega);
    for (uint32_t pc = 0; pc < FLASH_WORDS; pc++) {
        set_word(pc, below(0x10000));
        program[pc].run = OP_WATCHED;
    }
    for (uint16_t address = SRAM_START; address < DATA_END; address++) {
        set_data(address, below(256));
    }
    chip.image_words = FLASH_WORDS;
    chip.stack_limit = SRAM_START;
    chip.pc = MARGIN_WORDS;
    mega->pc = 2 * chip.pc;
    _avr_sp_set(mega, chip.sp = some_address());
    cpu_run();
}

bool note_address(const op *o) {
    (void)o;
    return false;
}
