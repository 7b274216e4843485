/* For programs that compare kernels with their portable twins under QEMU's user mode. */
#include <stdint.h>
#include <string.h>

/* The exit status is 0, or the line of the failed check. */
#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        return __LINE__;                                                                           \
    }

#define TWIN(function) extern __typeof__(function) twin_##function

static uint32_t draw(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

int main(void);

#if defined(__arm__)
/* The Cortex-M C library knows nothing of Linux. */
void _start(void) {
    register int status __asm__("r0") = main();
    __asm__ volatile("movs r7, #1\n svc 0" : : "r"(status));
}
#endif
