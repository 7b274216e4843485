#include "watch.h"

#include "meter.h"
#include "metering.h"
#include "peripherals.h"
#include "tracking.h"

enum { HANG_CHECK_CYCLES = 1 << 22 };

static uint64_t checked_at;

void watch(void) {
    if (chip.cycles - checked_at >= HANG_CHECK_CYCLES) {
        checked_at = chip.cycles;
        usart_flush();
        meter_check_hang(2 * chip.pc);
    }
    if (meter.options.track) {
        update_tracking();
    } else {
        update_metering();
    }
}
