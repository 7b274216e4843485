/* void lb_wipe(void *secret, size_t length);
 *
 * Writes r25:r24. Stack: none. Sixteen bytes a turn make it several times as fast as memset. */
#include "../include/lb_avr_asm.inc"

length = 22

function lb_wipe
    movw XL, r24
    rjmp 2f
1:
.rept 16
    st X+, r1
.endr
2:  add_constant length, -16
    brcc 1b
    andi length, 15
    rjmp 4f
3:  st X+, r1
4:  subi length, 1
    brcc 3b
    ret
end_function lb_wipe
