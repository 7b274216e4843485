/* A Linux process as a board: standard input and output are the byte stream. */
#define _GNU_SOURCE
#include "board.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

/* An operation gets the usual stack of a process, above a stretch that faults. */
#define STACK_BYTES (8ul << 20)
#define GUARD_BYTES (256ul << 20)
#define BUFFER_BYTES (64ul << 20)

static uint8_t *stack_limit;

void lb_board_read(uint8_t *out, size_t length) {
    for (ssize_t moved; length > 0; out += moved, length -= (size_t)moved) {
        if ((moved = read(STDIN_FILENO, out, length)) <= 0) {
            _exit(EXIT_SUCCESS);
        }
    }
}

void lb_board_write(const uint8_t *in, size_t length) {
    for (ssize_t moved; length > 0; in += moved, length -= (size_t)moved) {
        if ((moved = write(STDOUT_FILENO, in, length)) <= 0) {
            _exit(EXIT_FAILURE);
        }
    }
}

lb_region lb_board_memory(uint32_t buffer_bytes) {
    size_t room = buffer_bytes < BUFFER_BYTES ? buffer_bytes : 0;
    return (lb_region){stack_limit, stack_limit + STACK_BYTES + room};
}

static void on_signal(int number, siginfo_t *info, void *context) {
    const mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
#if defined(__aarch64__)
    uintptr_t pc = machine->pc;
#else
    uintptr_t pc = (uintptr_t)machine->gregs[REG_RIP];
#endif
    uintptr_t address = (uintptr_t)info->si_addr;
    if (number == SIGSEGV && (uintptr_t)stack_limit - address <= GUARD_BYTES && address != pc) {
        lb_fault(LB_FAULT_STACK, pc, address);
    } else if (number == SIGSEGV || number == SIGBUS) {
        lb_fault_kind kind = number == SIGBUS ? LB_FAULT_UNALIGNED : LB_FAULT_MEMORY;
        lb_fault(address == pc ? LB_FAULT_JUMP : kind, pc, address);
    } else if (number == SIGFPE) {
        lb_fault(LB_FAULT_DIVIDE, pc, 0);
    } else {
        lb_fault(number == SIGABRT ? LB_FAULT_ABORT : LB_FAULT_INSTRUCTION, pc, 0);
    }
    _exit(EXIT_FAILURE);
}

static void catch_crashes(void) {
    static uint8_t stack[1 << 17];
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT};
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sigaction(numbers[i], &action, NULL);
    }
}

int main(void) {
    uint8_t *memory = mmap(NULL, GUARD_BYTES + STACK_BYTES + BUFFER_BYTES, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED ||
        mprotect(memory + GUARD_BYTES, STACK_BYTES + BUFFER_BYTES, PROT_READ | PROT_WRITE) != 0) {
        return EXIT_FAILURE;
    }
    stack_limit = memory + GUARD_BYTES;
    catch_crashes();
    lb_serve();
}
