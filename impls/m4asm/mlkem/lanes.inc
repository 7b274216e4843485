/* Direct access to the state of ../keccak, whose lanes are each a word of even bits and a word of odd
 * bits, both with a right rotation pending. The includer names the register `state`, and
 * `rotations` if it walks a rotation_table. */
#include "constants.inc"
#include "../keccak/keccak_halves.inc"
#include "../keccak/keccak_pending.inc"

/* Runs `action lane, e, o` for one lane, whose words have e and o pending. */
.macro with_lane wanted, action
    .set .Lwanted, \wanted
    each_lane "if_wanted \action,"
.endm

.macro if_wanted action, lane, e, o
    .if \lane == .Lwanted
    \action \lane, \e, \o
    .endif
.endm

/* Loads the next lane, and applies its pending rotations. Changes `a` and `b`. */
.macro load_rotated even, odd, a, b
    ldrb \b, [rotations, #-1]
    ldr.w \odd, [state, #4]
    ldrb \a, [rotations, #-2]!
    ldr \even, [state], #8
    ror.w \even, \even, \a
    ror.w \odd, \odd, \b
.endm
