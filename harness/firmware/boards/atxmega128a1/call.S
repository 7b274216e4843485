/* int lb_timed_call(void *const *buffers, lb_function *run, uint8_t *stack_top,
 *                   uint32_t *clobbered);
 *
 * Returns run(buffers), called on the stack below stack_top while TCC0 counts. The bits of
 * *clobbered say which it changed of r1-r17, r28, r29, SP and RAMPZ, in that order.
 * Stack: 23 bytes of the caller's. */
#include <avr/io.h>

#define CALLEE_SAVED 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
#define CALLEE_SAVED_BACKWARDS 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
#define PATTERN(n) ((0x5B + 37 * (n)) & 0xFF) /* all different, and none 0 */
#define CLOCK_DIV1 1

#define temp r18
#define temp_hi r19
#define changed 20 /* r20-r23 */

/* Sets `bit` of `changed` unless `register` equals temp. */
.macro expect register, bit
    cpse \register, temp
    ori changed + \bit / 8, 1 << (\bit % 8)
.endm

.macro set_timer clock
    ldi temp, \clock
    sts TCC0_CTRLA, temp
.endm

    .section .bss.lb_timed_call, "aw", @nobits
server_sp:
    .zero 2
operation_sp:
    .zero 2

    .section .text.lb_timed_call, "ax", @progbits
    .global lb_timed_call, lb_region_begin, lb_region_end
    .type lb_timed_call, @function
lb_timed_call:
    push r18
    push r19
.irp n, CALLEE_SAVED
    push \n
.endr
    in temp, _SFR_IO_ADDR(SPL)
    in temp_hi, _SFR_IO_ADDR(SPH)
    sts server_sp, temp
    sts server_sp + 1, temp_hi
    subi r20, 1 /* SP points at the first free byte */
    sbci r21, 0
    sts operation_sp, r20
    sts operation_sp + 1, r21
    out _SFR_IO_ADDR(SPL), r20
    out _SFR_IO_ADDR(SPH), r21
    movw ZL, r22
.irp n, CALLEE_SAVED
    ldi temp, PATTERN(\n)
    mov \n, temp
.endr

    set_timer CLOCK_DIV1
lb_region_begin:
    eicall
lb_region_end:
    set_timer 0 /* which leaves temp zero */

    clr changed
    clr changed + 1
    movw changed + 2, changed
    expect r1, 0
    in temp_hi, _SFR_IO_ADDR(RAMPZ)
    expect temp_hi, 20
    clr r1
    out _SFR_IO_ADDR(RAMPZ), r1
    .set .Lbit, 1
.irp n, CALLEE_SAVED
    ldi temp, PATTERN(\n)
    expect \n, .Lbit
    .set .Lbit, .Lbit + 1
.endr
.irp half, 0, 1
    lds temp, operation_sp + \half
    in temp_hi, _SFR_IO_ADDR(SPL) + \half
    expect temp_hi, 19
    lds temp, server_sp + \half
    out _SFR_IO_ADDR(SPL) + \half, temp
.endr

.irp n, CALLEE_SAVED_BACKWARDS
    pop \n
.endr
    pop ZH
    pop ZL
.irp i, 0, 1, 2, 3
    st Z+, changed + \i
.endr
    ret
    .size lb_timed_call, . - lb_timed_call

/* void lb_timed_empty_transfer(void);
 *
 * Calls lb_stream_read for no bytes while TCC0 counts. Stack: 5 bytes and that call's. The
 * reference is weak for programs without the server, which never come here. */
    .section .text.lb_timed_empty_transfer, "ax", @progbits
    .weak lb_stream_read
    .global lb_timed_empty_transfer
    .type lb_timed_empty_transfer, @function
lb_timed_empty_transfer:
    push r16
    push r17
    clr r16
    clr r17
    ldi ZL, lo8(gs(lb_stream_read))
    ldi ZH, hi8(gs(lb_stream_read))
    set_timer CLOCK_DIV1
    eicall
    set_timer 0
    pop r17
    pop r16
    ret
    .size lb_timed_empty_transfer, . - lb_timed_empty_transfer
