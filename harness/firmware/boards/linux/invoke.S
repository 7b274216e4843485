/* int lb_invoke(void *const *buffers, lb_function *run, uint8_t *stack_top)
 *
 * Calls run(buffers) on the given stack. The callee-saved registers are loaded from
 * lb_saved_registers and stored back there, followed by the stack pointer. */
    .section .text.lb_invoke, "ax"
    .global lb_invoke, lb_region_begin, lb_region_end
    .type lb_invoke, %function

#if defined(__aarch64__)

.macro callee_saved pair, single, base
    \pair x19, x20, [\base, #0]
    \pair x21, x22, [\base, #16]
    \pair x23, x24, [\base, #32]
    \pair x25, x26, [\base, #48]
    \pair x27, x28, [\base, #64]
    \single x29, [\base, #80]
    \pair d8, d9, [\base, #88]
    \pair d10, d11, [\base, #104]
    \pair d12, d13, [\base, #120]
    \pair d14, d15, [\base, #136]
.endm

.macro address register, symbol
    adrp \register, \symbol
    add \register, \register, :lo12:\symbol
.endm

lb_invoke:
    sub sp, sp, #160
    callee_saved stp, str, sp
    str x30, [sp, #152]
    address x9, lb_server_sp
    mov x10, sp
    str x10, [x9]
    address x9, lb_saved_registers
    callee_saved ldp, ldr, x9
    mov sp, x2
lb_region_begin:
    blr x1
lb_region_end:
    address x9, lb_saved_registers
    callee_saved stp, str, x9
    mov x10, sp
    str x10, [x9, #152]
    address x9, lb_server_sp
    ldr x10, [x9]
    mov sp, x10
    callee_saved ldp, ldr, sp
    ldr x30, [sp, #152]
    add sp, sp, #160
    ret

#elif defined(__x86_64__)

.macro exchange_callee_saved
    .set slot, 0
    .irp register, rbx, rbp, r12, r13, r14, r15
    xchg %\register, lb_saved_registers + slot(%rip)
    .set slot, slot + 8
    .endr
.endm

lb_invoke:
    mov %rsp, lb_server_sp(%rip)
    exchange_callee_saved
    mov %rdx, %rsp
lb_region_begin:
    call *%rsi
lb_region_end:
    exchange_callee_saved
    mov %rsp, lb_saved_registers + slot(%rip)
    mov lb_server_sp(%rip), %rsp
    ret

#else
#error "the native target runs on x86-64 and ARM64"
#endif

    .size lb_invoke, . - lb_invoke
    .section .note.GNU-stack, "", %progbits
