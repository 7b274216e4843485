/* Flash, decoded once into a form that is quick to run. */
#ifndef XMEGA_DECODE_H
#define XMEGA_DECODE_H

#include "chip.h"

/* Users of is_between rely on the order of the last four rows. */
/* clang-format off */
#define KINDS(K)                                                                                   \
    K(ILLEGAL) K(UNSUPPORTED) K(OUTSIDE) K(EXIT) K(HALT) K(WATCHED) K(NOTED)                       \
    K(NOP) K(MOV) K(MOVW) K(LDI) K(SWAP) K(BST) K(BLD) K(BSET) K(BCLR)                             \
    K(ADD) K(ADC) K(SUB) K(SBC) K(SUBI) K(SBCI) K(CP) K(CPC) K(CPI) K(NEG) K(INC) K(DEC)           \
    K(ADIW) K(SBIW) K(AND) K(OR) K(EOR) K(ANDI) K(ORI) K(COM) K(LSR) K(ROR) K(ASR)                 \
    K(MUL) K(MULS) K(MULSU) K(FMUL) K(FMULS) K(FMULSU)                                             \
    K(IN) K(OUT) K(SBI) K(CBI) K(PUSH) K(POP) K(LDS) K(STS)                                        \
    K(LD) K(LD_INC) K(LD_DEC) K(LDD) K(ST) K(ST_INC) K(ST_DEC) K(STD) K(LPM) K(ELPM)               \
    K(BREQ) K(BRNE) K(BRBS) K(BRBC) K(CPSE) K(SBRC) K(SBRS) K(SBIC) K(SBIS)                        \
    K(RJMP) K(JMP) K(RCALL) K(CALL) K(IJMP) K(EIJMP) K(ICALL) K(EICALL) K(RET)
/* clang-format on */

#define AS_ENUM(name) OP_##name,
typedef enum { KINDS(AS_ENUM) } op_kind;

typedef struct {
    uint8_t run;  /* `kind`, or OP_WATCHED or OP_NOTED if the meter must see it first */
    uint8_t kind; /* an op_kind */
    uint8_t d;    /* the register that is written or stored */
    uint8_t r;    /* the second register, the pointer, or the mask of a bit */
    uint32_t k;   /* a constant, an address, a target in words, or the words that a skip passes */
} op;

/* One for each word of flash; those past the image, and a margin, are OP_OUTSIDE. */
extern op program[FLASH_WORDS + 4];

void decode_program(void);
uint16_t flash_word(uint32_t pc);
op decode_words(uint32_t pc, uint16_t w, uint16_t next);

/* The length of an instruction. */
uint32_t words_of(uint16_t first);
uint32_t words_at(uint32_t pc);

static inline bool is_between(const op *o, op_kind first, op_kind last) {
    return o->kind >= first && o->kind <= last;
}

/* Has the processor call watch() before the instruction at `pc`, if there is one. */
static inline void mark(uint64_t pc) {
    if (pc < chip.image_words) {
        program[pc].run = OP_WATCHED;
    }
}

#endif
