/* A cycle-counting simulator of the ATxmega128A1; see docs/internals/xmega-simulator.md. */
#include <stdio.h>
#include <string.h>

#include "cpu.h"
#include "meter.h"
#include "metering.h"
#include "peripherals.h"
#include "tracking.h"

static void load(const char *path) {
    FILE *file = meter_open_to_read(path);
    memset(chip.flash, 0xFF, FLASH_BYTES);
    size_t length = fread(chip.flash, 1, FLASH_BYTES, file);
    if (!memcmp(chip.flash, "\177ELF", 4)) {
        meter_die("%s is an ELF file; convert it with avr-objcopy -O binary", path);
    }
    if (length == 0 || fgetc(file) != EOF) {
        meter_die("%s is not a flash image of 1 to %d bytes", path, FLASH_BYTES);
    }
    fclose(file);
    chip.image_words = (uint32_t)(length + 1) / 2;
}

/* SRAM and the registers start with no useful value, as on the chip. */
static void reset(void) {
    memset(chip.r, 0xA5, sizeof chip.r);
    memset(chip.data + SRAM_START, 0xA5, SRAM_BYTES);
    chip.sp = DATA_END - 1;
    chip.stack_limit = SRAM_START;
    io_reset();
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) {
        meter_die("usage: %s IMAGE.bin [OPTIONS]", argv[0]);
    }
    load(argv[1]);
    reset();
    decode_program();
    if (argc == 3) {
        start_metering(argv[2]);
    }
    if (meter.options.track) {
        start_tracking();
    }
    cpu_run();
}
