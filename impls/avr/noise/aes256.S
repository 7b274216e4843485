/* AES-256 in counter mode, in software; see generator.inc. The chip has no cache, so the look-ups
 * take a fixed time.
 *
 * For 256 blocks in a row only byte 15 of the input changes. It reaches one S-box in round 1 and
 * four in round 2. The state after round 2 is cached as it would be if those five gave 0, and each
 * block adds what they really give. */
#include "generator.inc"

#define CACHED_STATE CIPHER         /* 16 bytes */
#define LAST_KEY_BYTE (CIPHER + 16) /* byte 15 of round key 0 */
#define CACHED_COLUMN (CIPHER + 17) /* the inputs of round 2's four S-boxes */
#define ROUND_KEYS (CIPHER + 21)
#define STATE_END (ROUND_KEYS + 15 * 16)
#define GIVES_ZERO 0x52             /* the S-box maps it to 0 */

.if LB_RLWE_GENERATOR_BYTES != STATE_END + 1
.error "LB_RLWE_GENERATOR_BYTES does not match the state"
.endif

s = 2 /* r2-r17: row r of column c is s + 4 c + r */
rounds = 18
once = 24
twice = 25

#define SBOX hi8(lb_aes_bytes)
#define DOUBLES hi8(lb_aes_bytes + 256)
#define EACH_BYTE 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

/* Adds the next key byte to byte i, and substitutes it into `out`. Meanwhile the register of byte
 * i, now free, can take what was `parked` for it. */
.macro substitute i, out, parked
    ld ZL, X+
    eor ZL, s+\i
.ifnb \parked
    mov s+\i, \parked
.endif
    lpm \out, Z
.endm

/* AddRoundKey, SubBytes and ShiftRows. */
.macro add_key_substitute_shift
    ldi ZH, SBOX
    substitute 0, s
    substitute 1, r0
    substitute 2, r1
    substitute 3, once
    substitute 4, s+4
    substitute 5, s+1
    substitute 6, twice
    substitute 7, once, once
    substitute 8, s+8
    substitute 9, s+5
    substitute 10, s+2, r1
    substitute 11, once, once
    substitute 12, s+12
    substitute 13, s+9, r0
    substitute 14, s+6, twice
    substitute 15, s+3, once
.endm

/* Row i gains the column's sum and 2 (a[i] + a[i + 1]). That keeps the sum, which gives row 3. */
.macro mix_column a
    eor \a+3, \a+2
    mov ZL, \a+3
    lpm r1, Z
    mov ZL, \a
    eor ZL, \a+1
    lpm r0, Z
    eor \a+3, ZL /* the sum */
    eor \a, r0
    eor \a, \a+3
    mov ZL, \a+1
    eor ZL, \a+2
    lpm r0, Z
    eor \a+1, r0
    eor \a+1, \a+3
    eor \a+2, r1
    eor \a+2, \a+3
    eor \a+3, \a
    eor \a+3, \a+1
    eor \a+3, \a+2
.endm

/* Does `rounds` rounds, each starting with the key at X. */
function lb_aes_rounds
1:  add_key_substitute_shift
    ldi ZH, DOUBLES
.irp column, 0, 4, 8, 12
    mix_column s+\column
.endr
    dec rounds
    breq 2f
    rjmp 1b
2:  ret
end_function lb_aes_rounds

/* Sets `once` and `twice` to the S-box of ZL and its double. */
.macro substitute_and_double
    ldi ZH, SBOX
    lpm once, Z
    mov ZL, once
    ldi ZH, DOUBLES
    lpm twice, Z
.endm

/* Adds to `column` what MixColumns makes of the S-box of `input` alone in row `row`. */
.macro spread column, row, input
    ld ZL, X+
    eor ZL, \input
    substitute_and_double
    eor s+4*\column+\row, twice
    eor s+4*\column+(\row+1)%4, once
    eor s+4*\column+(\row+2)%4, once
    eor twice, once
    eor s+4*\column+(\row+3)%4, twice
.endm

/* Fills the cache and `s` for the counter's high byte, in r25. X moves over CACHED_STATE. */
.macro refresh_cache
    clr s
    clr s+1
.irp i, 2, 4, 6, 8, 10, 12
    movw s+\i, s
.endr
    mov s+14, r25
    adiw XL, LAST_KEY_BYTE - CACHED_STATE
    ld s+15, X
    ldi once, GIVES_ZERO
    eor s+15, once
    adiw XL, ROUND_KEYS - LAST_KEY_BYTE
    ldi rounds, 1
    rcall lb_aes_rounds

    movw ZL, XL
    sbiw ZL, ROUND_KEYS + 16 - CACHED_COLUMN
    ldi once, GIVES_ZERO
.irp i, 0, 1, 2, 3
    ld r0, X+
    eor s+\i, r0
    st Z+, s+\i
    mov s+\i, r0
    eor s+\i, once
.endr
    sbiw XL, 4
    ldi rounds, 1
    rcall lb_aes_rounds

    sbiw XL, ROUND_KEYS + 32 - CACHED_STATE
.irp i, EACH_BYTE
    st X+, s+\i
.endr
.endm

function lb_aes_ctr_block
    push rounds
    movw ZL, XL
    load 24, X
    adiw r24, 1
    store Z, 24
    subi r24, 1
    breq 1f
.irp i, EACH_BYTE
    ld s+\i, X+
.endr
    rjmp 2f
1:  refresh_cache
    clr r24
2:  ld ZL, X+
    eor ZL, r24
    substitute_and_double
    mov r0, once /* round 1 adds this to rows 0 and 1 of column 0, */
    mov r1, once /* three times it to row 2, */
    eor r1, twice
    mov rounds, twice /* and twice it to row 3 */
    spread 0, 0, r0
    spread 3, 1, r0
    spread 2, 2, r1
    spread 1, 3, rounds

    adiw XL, 32
    ldi rounds, 11
    rcall lb_aes_rounds
    add_key_substitute_shift
    movw ZL, XL
    add_constant ZL, 16-STATE_END
.irp i, EACH_BYTE
    ld r0, X+
    eor r0, s+\i
    st Z+, r0
.endr
    add_constant XL, -STATE_END
    pop rounds
    ret
end_function lb_aes_ctr_block

function lb_aes_ctr_resume
    ret
end_function lb_aes_ctr_resume

/* void lb_rlwe_generator_start(lb_rlwe_generator *generator, const uint8_t coins[32]);
 *
 * Writes r25:r24 and reads r23:r22. Stack: 2 bytes. The key schedule makes four words a turn. */
word = 18 /* r18-r21, the last one made */
constant = 22
turns = 23

.macro substitute_word
.irp i, 0, 1, 2, 3
    mov ZL, word+\i
    lpm word+\i, Z
.endr
.endm

function lb_rlwe_generator_start
    push_range YL, YH
    mark_used_up 24
    movw YL, r24
    std Y+COUNTER, r1
    std Y+COUNTER+1, r1
    movw ZL, r22
    ldd r0, Z+15
    std Y+LAST_KEY_BYTE, r0
    adiw YL, ROUND_KEYS
    movw XL, YL
    ldi turns, 8
1:  load word, Z
    load word+2, Z
    store X, word
    store X, word+2
    dec turns
    brne 1b

    ldi ZH, SBOX
    ldi constant, 1
    ldi turns, 13
2:  substitute_word
    sbrs turns, 0
    rjmp 3f
    mov r0, word
    mov word, word+1
    mov word+1, word+2
    mov word+2, word+3
    mov word+3, r0
    eor word, constant
    lsl constant
3:  ldi r24, 4
4:
.irp i, 0, 1, 2, 3
    ld r0, Y+
    eor word+\i, r0
    st X+, word+\i
.endr
    dec r24
    brne 4b
    dec turns
    brne 2b
    pop_range YL, YH
    ret
end_function lb_rlwe_generator_start

/* void lb_rlwe_generator_stop(lb_rlwe_generator *generator);
 *
 * Writes r25:r24. Stack: none. */
function lb_rlwe_generator_stop
    wipe_state
end_function lb_rlwe_generator_stop
