/* void lb_keccak_permute(lb_keccak_state *state);
 *
 * state: 200 bytes, little-endian lanes, read and written. Stack: 263 bytes, of which the 240 that
 * held the state are wiped. No branch or address depends on the state.
 *
 * A round is two sweeps. The first takes whole lanes, a column at a time, through theta, rho and
 * pi into a frame on the stack. The second takes two bytes of each lane of a plane through chi and
 * iota back into the state, and gathers the columns' parities for the next round on the way.
 *
 * `ld X+` and `st Y+` are a cycle faster than `ldd` and `std`, so each sweep reads in order: the
 * frame has byte z of lane (x, y) at FRAME(x, y, z), and the parities as a sixth plane. */
#include "../include/lb_avr_asm.inc"

#define STATE(x, y) (40 * (y) + 8 * (x))
#define FRAME(x, y, z) (40 * (y) + 10 * ((z) / 2) + 2 * (x) + (z) % 2)
#define FRAME_BYTES 240
#define PARITIES 5

/* The assembler tracks where X and Y point, in .Lx_at and .Ly_at. */
.macro move_x to
    advance XL, (\to)-.Lx_at
    .set .Lx_at, \to
.endm

.macro move_y to
    advance YL, (\to)-.Ly_at
    .set .Ly_at, \to
.endm

/* An XMEGA holds interrupts off from the write of SPL to that of SPH. */
.macro set_stack_pointer low
    out _SFR_IO_ADDR(SPL), \low
    out _SFR_IO_ADDR(SPH), \low + 1
.endm

.macro swap_x_and_y
    movw r0, XL
    movw XL, YL
    movw YL, r0
.endm

/* The first sweep. X is in the state and Y in the frame. */

#define lane 2    /* r2-r9 */
#define effect 10 /* r10-r17: what theta adds to the column */
#define parity 18 /* r18-r25 */
#define odd_byte r30
#define factor r31

/* Rotates eight registers left by -3 to 3 bits, with r0 feeding the bits that wrap round. */
.macro rotate first, bits
.if (\bits) > 0
    mov r0, \first + 7
    .rept \bits
        lsl r0
        .irp z, 0, 1, 2, 3, 4, 5, 6, 7
            rol \first + \z
        .endr
    .endr
.elseif (\bits) < 0
    mov r0, \first
    .rept -(\bits)
        lsr r0
        .irp z, 7, 6, 5, 4, 3, 2, 1, 0
            ror \first + \z
        .endr
    .endr
.endif
.endm

.macro load_with_effect register, z
    ld \register, X+
    eor \register, effect + \z
.endm

/* Four bits are quicker by multiplication: each byte's product straddles two bytes of the lane. */
.macro load_rotated_by_four
    ldi factor, 16
.irp z, 0, 2, 4, 6, 8
    .if \z > 0
        load_with_effect odd_byte, (\z - 1)
    .endif
    .if \z < 8
        load_with_effect r0, \z
        mul r0, factor
        movw lane + \z, r0
    .endif
    .if \z > 0
        mul odd_byte, factor
        or lane + \z - 1, r0
        or lane + \z % 8, r1
    .endif
.endr
.endm

.macro store_lane x, y, bytes
    move_y FRAME(\x, \y, 0)
.irp z, 0, 1, 2, 3, 4, 5, 6, 7
    .if \z < 2
        st Y+, lane + (\z + 8 - \bytes) % 8
        .set .Ly_at, .Ly_at + 1
    .else
        std Y + FRAME(0, 0, \z) - 2, lane + (\z + 8 - \bytes) % 8
    .endif
.endr
.endm

/* Whole bytes of the rotation cost nothing: they are in the order of the stores. */
.macro theta_rho_pi x, y, rotation
    .set .Lbytes, (\rotation + 3) / 8
    move_x STATE(\x, \y)
.if \rotation % 8 == 4
    load_rotated_by_four
.else
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        load_with_effect (lane + \z), \z
    .endr
    rotate lane, (\rotation - 8 * .Lbytes)
.endif
    .set .Lx_at, .Lx_at + 8
    store_lane \y, ((2 * \x + 3 * \y) % 5), .Lbytes
.endm

.macro load_parity first, x
    move_y FRAME(\x, PARITIES, 0)
    ld \first, Y+
    ld \first + 1, Y
    .set .Ly_at, .Ly_at + 1
.irp z, 2, 3, 4, 5, 6, 7
    ldd \first + \z, Y + FRAME(0, 0, \z) - 1
.endr
.endm

/* Takes the parity of column x - 1 and leaves that of x + 1, so columns go in steps of two. The
 * lanes that land in columns 1 and 3 are complemented, which saves chi half of its `com`s. */
.macro column x, r0, r1, r2, r3, r4
    load_parity effect, ((\x + 1) % 5)
.irp z, 0, 2, 4, 6
    movw lane + \z, effect + \z
.endr
    rotate effect, 1
.irp z, 0, 1, 2, 3, 4, 5, 6, 7
    eor effect + \z, parity + \z
.endr
.irp z, 0, 2, 4, 6
    movw parity + \z, lane + \z
.endr
    theta_rho_pi \x, 0, \r0
    theta_rho_pi \x, 2, \r2
    theta_rho_pi \x, 4, \r4
.irp z, 0, 1, 2, 3, 4, 5, 6, 7
    com effect + \z
.endr
    theta_rho_pi \x, 1, \r1
    theta_rho_pi \x, 3, \r3
.endm

/* The second sweep. X is in the frame, Y in the state and Z in the round constants. Each name is a
 * pair of registers; n1 and n3 hold complements. */

#define a0 2
#define n1 4
#define a2 6
#define n3 8
#define a4 10
#define sums 12 /* r12-r21: the five parities */
#define temp 22
#define pairs_left r24

.macro both operation, to, from
    \operation \to, \from
    \operation \to + 1, \from + 1
.endm

.macro store_pair x, y, pair
.if \x == 0
    st Y+, \pair
    st Y+, \pair + 1
    .set .Ly_at, .Ly_at + 2
.else
    std Y + 8 * \x - 2, \pair
    std Y + 8 * \x - 1, \pair + 1
.endif
.if \y > 0
    both eor, (sums + 2 * \x), \pair
.elseif \pair != (sums + 2 * \x)
    movw sums + 2 * \x, \pair
.endif
.endm

/* Lane x = first ^ (second OPERATION third). Plane 0 makes it where its parity begins. */
.macro chi_lane x, y, first, second, operation, third
.if \y == 0
    .set .Lresult, sums + 2 * \x
.else
    .set .Lresult, temp
.endif
    movw .Lresult, \second
    both \operation, .Lresult, \third
    both eor, .Lresult, \first
.if \x + \y == 0
    .irp z, 0, 1
        lpm r0, Z+
        eor .Lresult + \z, r0
    .endr
.endif
    store_pair \x, \y, .Lresult
.endm

.macro chi y
    move_x FRAME(0, \y, 0)
    move_y STATE(0, \y)
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    ld a0 + \i, X+
.endr
    .set .Lx_at, .Lx_at + 10
    chi_lane 0, \y, a0, n1, and, a2
    chi_lane 1, \y, n1, a2, or, n3
    chi_lane 2, \y, a2, n3, and, a4
    both or, n1, a0 /* a4 ^ ~(a0 | n1) */
    com n1
    com n1 + 1
    both eor, n1, a4
    store_pair 4, \y, n1
    com a0 /* n3 ^ (a4 | ~a0) */
    com a0 + 1
    both or, a0, a4
    both eor, a0, n3
    store_pair 3, \y, a0
.endm

/* FIPS 202, section 3.2.5: bit 2^j - 1 of a constant is the next output of an 8-bit LFSR. */
    .section .progmem.data.keccak_round_constants, "a", @progbits
round_constants:
    .set .Lregister, 1
.rept 24
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        .set .Lbyte, 0
        .irp bit, 0, 1, 3, 7, 15, 31, 63
            .if \bit / 8 == \z
                .set .Lbyte, .Lbyte | (.Lregister & 1) << (\bit % 8)
                .set .Lregister, (.Lregister << 1) ^ ((.Lregister >> 7) * 0x171)
            .endif
        .endr
        .byte .Lbyte
    .endr
.endr
round_constants_end:

function lb_keccak_permute
    save_from 2
    movw XL, r24
    in YL, _SFR_IO_ADDR(SPL)
    in YH, _SFR_IO_ADDR(SPH)
    add_constant YL, -FRAME_BYTES
    set_stack_pointer YL
    .set .Lx_at, 0
    .set .Ly_at, -1

    /* The first round's parities. Each turn of this loop starts one column further on. */
    move_y FRAME(0, PARITIES, 0)
    ldi r24, 5
1:
.irp y, 0, 1, 2, 3, 4
    move_x STATE(0, \y)
    .irp z, 0, 1, 2, 3, 4, 5, 6, 7
        .if \y == 0
            ld lane + \z, X+
        .else
            ld r0, X+
            eor lane + \z, r0
        .endif
    .endr
    .set .Lx_at, .Lx_at + 8
.endr
    store_lane 0, PARITIES, 0
    move_x STATE(1, 0)
    dec r24
    breq 2f
    rjmp 1b
2:  add_constant XL, -STATE(5, 0)
    add_constant YL, -FRAME(5, PARITIES, 0)
    set_word ZL, round_constants

.Lround:
    .set .Lx_at, 0
    .set .Ly_at, 0
    push_range ZL, ZH
    load_parity parity, 4
    column 0, 0, 36, 3, 41, 18 /* rho's offsets: FIPS 202, section 3.2.2 */
    column 2, 62, 6, 43, 15, 61
    column 4, 27, 20, 39, 8, 14
    column 1, 1, 44, 10, 45, 2
    column 3, 28, 55, 25, 21, 56
    move_x 0
    move_y 0
    swap_x_and_y
    pop_range ZL, ZH

    /* Each turn of this loop starts two bytes of each lane further on. */
    ldi pairs_left, 4
1:
.irp y, 0, 1, 2, 3, 4
    chi \y
.endr
    move_x FRAME(0, PARITIES, 0)
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    st X+, sums + \i
.endr
    add_constant XL, -FRAME(0, PARITIES, 0)
    move_y 2
    dec pairs_left
    breq 2f
    rjmp 1b
2:  sbiw XL, FRAME(0, 0, 8)
    sbiw YL, 8
    swap_x_and_y
    cpi ZL, lo8(round_constants_end)
    breq 3f
    jmp .Lround

3:  clr r1
    ldi r24, FRAME_BYTES / 16
1:
.rept 16
    st Y+, r1
.endr
    dec r24
    brne 1b
    sbiw YL, 1
    set_stack_pointer YL
    restore_from 2
    ret
end_function lb_keccak_permute
