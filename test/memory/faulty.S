/* What faulty.h needs of assembly, on each processor. */
.macro function name
    .global \name
    .type \name, %function
\name:
.endm
    .text

#if defined(__aarch64__)
function below
    ldrb w1, [x0]
    sturb w1, [sp, #-1]
    ldurb w1, [sp, #-1] /* planted: below */
    strb w1, [x0]
    ret
function clobber
    mov x19, #1
    ret
function private_rules
    stp x19, x30, [sp, #-16]!
    bl clobber
    ldrb w1, [x0]
    mul w1, w1, w19
    strb w1, [x0]
    ldp x19, x30, [sp], #16
    ret
function misaligned
    sub sp, sp, #8
    str x0, [sp] /* planted: misaligned */
    add sp, sp, #8
    ret

#elif defined(__arm__)
    .syntax unified
    .thumb
function below
    ldrb r1, [r0]
    push {r1}
    add sp, #4
    ldr r1, [sp, #-4] /* planted: below */
    strb r1, [r0]
    bx lr
function clobber
    movs r4, #1
    bx lr
function private_rules
    push {r4, lr}
    bl clobber
    ldrb r1, [r0]
    muls r1, r4
    strb r1, [r0]
    pop {r4, pc}
function misaligned
    bx lr

#else
function below
    in r30, 0x3d
    in r31, 0x3e
    st Z, r24
    ld r24, Z /* planted: below */
    ret
function clobber
    ldi r16, 1
    ret
function private_rules
    push r16
    call clobber
    movw r30, r24
    ld r18, Z
    add r18, r16
    dec r18
    st Z, r18
    pop r16
    ret
function misaligned
    ret
#endif
