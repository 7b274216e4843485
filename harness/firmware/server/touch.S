/* void lb_touch(const volatile void *byte)
 *
 * A meter knows the load by its label, lb_touch_load. A processor without a meter needs none. */
    .section .text.lb_touch, "ax"
    .global lb_touch, lb_touch_load
    .type lb_touch, %function

#if defined(__arm__)
    .syntax unified
    .thumb
lb_touch:
lb_touch_load:
    ldrb r0, [r0]
    bx lr
#elif defined(__aarch64__)
lb_touch:
lb_touch_load:
    ldrb w0, [x0]
    ret
#elif defined(__AVR__)
lb_touch:
    movw r30, r24
lb_touch_load:
    ld r24, Z
    ret
#else
lb_touch:
lb_touch_load:
    ret
#endif
    .size lb_touch, . - lb_touch

#if defined(__linux__)
    .section .note.GNU-stack, "", %progbits
#endif
