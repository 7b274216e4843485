/* out (8 x width) += s (8 x 8) * a (8 x width), with s in the FPU's registers: row k is s[4k] to
 * s[4k + 3]. Two columns of a stay in registers while the rows of s pass, so a VMOV feeds two
 * SMLADs. Uses r0-r12 and lr; constant time in the entries. */
out     .req r0
a       .req r1
a_end   .req r2
secret  .req r12    /* two entries of s, and between rows the finished pair of sums */
low     .req r3     /* the sums of the two columns */
high    .req lr
left0   .req r4     /* the two columns of a, two rows to a register */
left1   .req r5
left2   .req r6
left3   .req r7
right0  .req r8
right1  .req r9
right2  .req r10
right3  .req r11

.macro outer_row p0, p1, p2, p3
    lsr.w high, low, #16
    vmov secret, \p0
    smlad low, secret, left0, low
    smlad high, secret, right0, high
    vmov secret, \p1
    smlad low, secret, left1, low
    smlad high, secret, right1, high
    vmov secret, \p2
    smlad low, secret, left2, low
    smlad high, secret, right2, high
    vmov secret, \p3
    smlad low, secret, left3, low
    smlad high, secret, right3, high
.endm

/* Loads the next row's sums and stores the last one's, which is then free. Offsets have 12 bits, so
 * `out` moves on when they run out; it is always one pair ahead. */
.macro outer_next_row out_row, pairs:vararg
    .if AT + \out_row > 4095
    add.w out, out, #AT
    .set MOVED, MOVED + AT
    .set AT, 0
    .endif
    pkhbt secret, low, high, lsl #16
    ldr.w low, [out, #AT + \out_row - 4]
    str secret, [out, #AT - 4]
    .set AT, AT + \out_row
    outer_row \pairs
.endm

/* Takes two columns from an 8 x 8 matrix, and the first row's sums. */
.macro from_square
    ldr.w right0, [a, #16]
    ldr.w left2, [a, #32]
    ldr.w right1, [a, #48]
    ldr.w left3, [a, #64]
    ldr.w right2, [a, #80]
    ldr.w high, [a, #96]
    ldr.w right3, [a, #112]
    ldr left1, [a], #4
    ldr low, [out], #4
    pkhbt left0, left1, right0, lsl #16
    pkhtb right0, right0, left1, asr #16
    pkhbt left1, left2, right1, lsl #16
    pkhtb right1, right1, left2, asr #16
    pkhbt left2, left3, right2, lsl #16
    pkhtb right2, right2, left3, asr #16
    pkhbt left3, high, right3, lsl #16
    pkhtb right3, right3, high, asr #16
.endm

/* Runs until the macro `take` has brought `a` to `a_end`. `out_row` is the bytes between rows of
 * `out`, which is word-aligned and ends just past its first row. */
.macro outer out_row, take
    .set AT, 0
    .set MOVED, 0
    .balign 4
9:  \take
    outer_row s0, s1, s2, s3
    outer_next_row \out_row, s4, s5, s6, s7
    outer_next_row \out_row, s8, s9, s10, s11
    outer_next_row \out_row, s12, s13, s14, s15
    outer_next_row \out_row, s16, s17, s18, s19
    outer_next_row \out_row, s20, s21, s22, s23
    outer_next_row \out_row, s24, s25, s26, s27
    outer_next_row \out_row, s28, s29, s30, s31
    pkhbt secret, low, high, lsl #16
    str secret, [out, #AT - 4]
    .if MOVED
    sub.w out, out, #MOVED
    .endif
    cmp.w a, a_end
    bne.w 9b
.endm

/* Loads s from eight word-aligned rows of n entries, and leaves `from` 8n entries on. */
.macro load_secret from
    .irp row, s0-s3, s4-s7, s8-s11, s12-s15, s16-s19, s20-s23, s24-s27, s28-s31
    vldmia \from, {\row}
    add.w \from, \from, #2 * LB_FRODO_N
    .endr
.endm

.macro enter_outer
    push.w {r4-r11, lr}
    vpush {s16-s31}
.endm

/* The caller's s16-s31 replace half of s, and are loaded over the other half to wipe it. */
.macro leave_outer
    vldmia sp, {s0-s15}
    vpop {s16-s31}
    pop.w {r4-r11, pc}
.endm
