/* From an interleaved lane to its four 16-bit words. The includer names the registers `t`, `pairs`
 * and `nibbles`. */

/* d = a OP (b rotated right by any number). */
.macro turned op, d, a, b, right
    .if (\right) & 31
    \op\().w \d, \a, \b, ror #((\right) & 31)
    .else
    \op\().w \d, \a, \b
    .endif
.endm

/* Sets what `to_halves` needs. It relies on GE staying as it is. */
.macro prepare_to_halves
    mov.w pairs, #0x33333333
    mov.w nibbles, #0xF0F0F0F0
    select_even_bytes
.endm

/* The lane's words (even, odd) have e and o pending. Its 16-bit words 0 and 2 go to `first`, and 1
 * and 3 to `odd`. A mask in a register lets AND rotate, so an exchange can leave any rotation
 * pending in one of its words. */
.macro to_halves even, odd, first, e, o
    turned eor, t, \odd, \even, \e + 1 - \o
    and.w t, t, #(0x55555555 << (\o & 1))
    eor.w \odd, \odd, t
    turned eor, \even, \even, t, \o - \e - 1

    turned eor, t, \odd, \even, \e + 2 - \o
    turned and, t, pairs, t, \o - 8
    turned eor, \even, \even, t, 8 - \e - 2
    turned eor, \odd, t, \odd, \o - 8           /* odd has 8 pending from here on */

    turned eor, t, \even, \odd, 8 - 4 - \e
    turned and, t, nibbles, t, \e
    turned eor, \even, t, \even, \e             /* even has none pending */
    turned eor, \odd, \odd, t, 4 - 8

    sel \first, \even, \odd                     /* bytes 0, 1, 4, 5 of the lane */
    sel \odd, \odd, \even                       /* bytes 7, 2, 3, 6 */
    ror.w \odd, \odd, #8
.endm

/* For a loop over lanes: two bytes for each with its pending rotations, the last lane first. */
.macro rotation_table
    each_lane rotation_entry
.endm

.macro rotation_entry lane, e, o
    .byte \e, \o
.endm
