/* Between this board's files. */
#ifndef CHIP_H
#define CHIP_H

void link_start(void);
void timer_start(void);
void fault_entry(void);

/* Ends the emulator, or resets the chip so that it serves again. */
void chip_stop(void) __attribute__((noreturn));

#endif
