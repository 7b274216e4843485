/* Encodings are those of the AVR instruction set manual (DS40002198). */
#include "decode.h"

op program[FLASH_WORDS + 4];

typedef enum {
    NONE,
    D,          /* r0-r31 */
    D_R,        /* two of them */
    D_K,        /* r16-r31 and a byte */
    D_R_HIGH,   /* two of r16-r31 */
    D_R_MIDDLE, /* two of r16-r23 */
    PAIRS,
    PAIR_K,
    D_BIT,
    D_IO,
    IO_BIT,
    FLAG,
    D_X,
    D_YZ,      /* bit 3 chooses the pointer */
    D_YZ_K,    /* with a displacement */
    D_ADDRESS, /* in the next word */
    D_STEP,    /* bit 0: whether Z advances */
    BRANCH,
    RELATIVE,
    ABSOLUTE
} operands;

/* The first match wins. The A1 lacks `xch`, `las`, `lac` and `lat`. */
static const struct {
    uint16_t mask, bits;
    op_kind kind;
    operands form;
} encodings[] = {
    {0xFFFF, 0x0000, OP_NOP, NONE},
    {0xFF00, 0x0100, OP_MOVW, PAIRS},
    {0xFF00, 0x0200, OP_MULS, D_R_HIGH},
    {0xFF88, 0x0300, OP_MULSU, D_R_MIDDLE},
    {0xFF88, 0x0308, OP_FMUL, D_R_MIDDLE},
    {0xFF88, 0x0380, OP_FMULS, D_R_MIDDLE},
    {0xFF88, 0x0388, OP_FMULSU, D_R_MIDDLE},
    {0xFC00, 0x0400, OP_CPC, D_R},
    {0xFC00, 0x0800, OP_SBC, D_R},
    {0xFC00, 0x0C00, OP_ADD, D_R},
    {0xFC00, 0x1000, OP_CPSE, D_R},
    {0xFC00, 0x1400, OP_CP, D_R},
    {0xFC00, 0x1800, OP_SUB, D_R},
    {0xFC00, 0x1C00, OP_ADC, D_R},
    {0xFC00, 0x2000, OP_AND, D_R},
    {0xFC00, 0x2400, OP_EOR, D_R},
    {0xFC00, 0x2800, OP_OR, D_R},
    {0xFC00, 0x2C00, OP_MOV, D_R},
    {0xF000, 0x3000, OP_CPI, D_K},
    {0xF000, 0x4000, OP_SBCI, D_K},
    {0xF000, 0x5000, OP_SUBI, D_K},
    {0xF000, 0x6000, OP_ORI, D_K},
    {0xF000, 0x7000, OP_ANDI, D_K},
    {0xFE07, 0x8000, OP_LD, D_YZ},
    {0xFE07, 0x8200, OP_ST, D_YZ},
    {0xD200, 0x8000, OP_LDD, D_YZ_K},
    {0xD200, 0x8200, OP_STD, D_YZ_K},
    {0xFE0F, 0x9000, OP_LDS, D_ADDRESS},
    {0xFE07, 0x9001, OP_LD_INC, D_YZ},
    {0xFE07, 0x9002, OP_LD_DEC, D_YZ},
    {0xFE0E, 0x9004, OP_LPM, D_STEP},
    {0xFE0E, 0x9006, OP_ELPM, D_STEP},
    {0xFE0F, 0x900C, OP_LD, D_X},
    {0xFE0F, 0x900D, OP_LD_INC, D_X},
    {0xFE0F, 0x900E, OP_LD_DEC, D_X},
    {0xFE0F, 0x900F, OP_POP, D},
    {0xFE0F, 0x9200, OP_STS, D_ADDRESS},
    {0xFE07, 0x9201, OP_ST_INC, D_YZ},
    {0xFE07, 0x9202, OP_ST_DEC, D_YZ},
    {0xFE0F, 0x920C, OP_ST, D_X},
    {0xFE0F, 0x920D, OP_ST_INC, D_X},
    {0xFE0F, 0x920E, OP_ST_DEC, D_X},
    {0xFE0F, 0x920F, OP_PUSH, D},
    {0xFE0F, 0x9400, OP_COM, D},
    {0xFE0F, 0x9401, OP_NEG, D},
    {0xFE0F, 0x9402, OP_SWAP, D},
    {0xFE0F, 0x9403, OP_INC, D},
    {0xFE0F, 0x9405, OP_ASR, D},
    {0xFE0F, 0x9406, OP_LSR, D},
    {0xFE0F, 0x9407, OP_ROR, D},
    {0xFF8F, 0x9408, OP_BSET, FLAG},
    {0xFF8F, 0x9488, OP_BCLR, FLAG},
    {0xFFFF, 0x9409, OP_IJMP, NONE},
    {0xFFFF, 0x9419, OP_EIJMP, NONE},
    {0xFE0F, 0x940A, OP_DEC, D},
    {0xFF0F, 0x940B, OP_UNSUPPORTED, NONE}, /* des */
    {0xFE0E, 0x940C, OP_JMP, ABSOLUTE},
    {0xFE0E, 0x940E, OP_CALL, ABSOLUTE},
    {0xFFFF, 0x9508, OP_RET, NONE},
    {0xFFFF, 0x9509, OP_ICALL, NONE},
    {0xFFFF, 0x9518, OP_RET, NONE}, /* reti, which on an XMEGA leaves I alone */
    {0xFFFF, 0x9519, OP_EICALL, NONE},
    {0xFFEF, 0x9588, OP_UNSUPPORTED, NONE}, /* sleep, break */
    {0xFFFF, 0x95A8, OP_NOP, NONE},         /* wdr */
    {0xFFFF, 0x95C8, OP_LPM, NONE},
    {0xFFFF, 0x95D8, OP_ELPM, NONE},
    {0xFFEF, 0x95E8, OP_UNSUPPORTED, NONE}, /* spm */
    {0xFF00, 0x9600, OP_ADIW, PAIR_K},
    {0xFF00, 0x9700, OP_SBIW, PAIR_K},
    {0xFF00, 0x9800, OP_CBI, IO_BIT},
    {0xFF00, 0x9900, OP_SBIC, IO_BIT},
    {0xFF00, 0x9A00, OP_SBI, IO_BIT},
    {0xFF00, 0x9B00, OP_SBIS, IO_BIT},
    {0xFC00, 0x9C00, OP_MUL, D_R},
    {0xF800, 0xB000, OP_IN, D_IO},
    {0xF800, 0xB800, OP_OUT, D_IO},
    {0xFFFF, 0xCFFF, OP_HALT, NONE}, /* rjmp to itself */
    {0xF000, 0xC000, OP_RJMP, RELATIVE},
    {0xF000, 0xD000, OP_RCALL, RELATIVE},
    {0xF000, 0xE000, OP_LDI, D_K},
    {0xFC07, 0xF001, OP_BREQ, BRANCH},
    {0xFC07, 0xF401, OP_BRNE, BRANCH},
    {0xFC00, 0xF000, OP_BRBS, BRANCH},
    {0xFC00, 0xF400, OP_BRBC, BRANCH},
    {0xFE08, 0xF800, OP_BLD, D_BIT},
    {0xFE08, 0xFA00, OP_BST, D_BIT},
    {0xFE08, 0xFC00, OP_SBRC, D_BIT},
    {0xFE08, 0xFE00, OP_SBRS, D_BIT},
    {0x0000, 0x0000, OP_ILLEGAL, NONE},
};

uint16_t flash_word(uint32_t pc) {
    return pc < FLASH_WORDS ? chip.flash[2 * pc] | chip.flash[2 * pc + 1] << 8 : 0xFFFF;
}

static size_t find_encoding(uint16_t word) {
    size_t i = 0;
    while ((word & encodings[i].mask) != encodings[i].bits) {
        i++;
    }
    return i;
}

uint32_t words_of(uint16_t first) {
    operands form = encodings[find_encoding(first)].form;
    return form == D_ADDRESS || form == ABSOLUTE ? 2 : 1;
}

uint32_t words_at(uint32_t pc) {
    return words_of(flash_word(pc));
}

static int32_t signed_field(uint16_t value, int bits) {
    int32_t sign = 1 << (bits - 1);
    return ((value & (2 * sign - 1)) ^ sign) - sign;
}

op decode_words(uint32_t pc, uint16_t w, uint16_t next) {
    const size_t found = find_encoding(w);
    const uint8_t d = w >> 4 & 31, bit = 1 << (w & 7), yz = w & 8 ? Y : Z;
    const uint32_t skip = words_of(next);
    op o = {0};

    switch (encodings[found].form) {
    case NONE:
        break;
    case D:
        o = (op){.d = d};
        break;
    case D_R:
        o = (op){.d = d, .r = (w & 15) | (w >> 5 & 16), .k = skip};
        break;
    case D_K:
        o = (op){.d = 16 | d, .k = (w & 15) | (w >> 4 & 0xF0)};
        break;
    case D_R_HIGH:
        o = (op){.d = 16 | d, .r = 16 | (w & 15)};
        break;
    case D_R_MIDDLE:
        o = (op){.d = 16 | (d & 7), .r = 16 | (w & 7)};
        break;
    case PAIRS:
        o = (op){.d = 2 * (d & 15), .r = 2 * (w & 15)};
        break;
    case PAIR_K:
        o = (op){.d = 24 + 2 * (d & 3), .k = (w & 15) | (w >> 2 & 0x30)};
        break;
    case D_BIT:
        o = (op){.d = d, .r = bit, .k = skip};
        break;
    case D_IO:
        o = (op){.d = d, .k = (w & 15) | (w >> 5 & 0x30)};
        break;
    case IO_BIT: /* the address takes the place of the register */
        o = (op){.d = w >> 3 & 31, .r = bit, .k = skip};
        break;
    case FLAG:
        o = (op){.r = 1 << (d & 7)};
        break;
    case D_X:
        o = (op){.d = d, .r = X};
        break;
    case D_YZ:
        o = (op){.d = d, .r = yz};
        break;
    case D_YZ_K:
        o = (op){.d = d, .r = yz, .k = (w & 7) | (w >> 7 & 0x18) | (w >> 8 & 0x20)};
        break;
    case D_ADDRESS:
        o = (op){.d = d, .k = next};
        break;
    case D_STEP:
        o = (op){.d = d, .k = w & 1};
        break;
    case BRANCH:
        o = (op){.r = bit, .k = pc + 1 + signed_field(w >> 3, 7)};
        break;
    case RELATIVE:
        o = (op){.k = pc + 1 + signed_field(w, 12)};
        break;
    case ABSOLUTE:
        o = (op){.k = (uint32_t)(d << 1 | (w & 1)) << 16 | next};
        break;
    }
    o.kind = encodings[found].kind;

    /* The manual leaves the result undefined when a pointer that moves is also the data. */
    bool moves =
        o.kind == OP_LD_INC || o.kind == OP_LD_DEC || o.kind == OP_ST_INC || o.kind == OP_ST_DEC;
    bool moves_z = encodings[found].form == D_STEP && o.k;
    if ((moves && (o.d & ~1) == o.r) || (moves_z && o.d >= Z)) {
        o.kind = OP_ILLEGAL;
    }
    /* avr-libc's `exit` and `abort` end in `cli` and a jump to itself, with the status in r24. */
    if (w == 0x94F8 && next == 0xCFFF) {
        o.kind = OP_EXIT;
    }
    return o;
}

static op decode(uint32_t pc) {
    return decode_words(pc, flash_word(pc), flash_word(pc + 1));
}

void decode_program(void) {
    for (uint32_t pc = 0; pc < sizeof program / sizeof *program; pc++) {
        program[pc] = pc < chip.image_words ? decode(pc) : (op){.kind = OP_OUTSIDE};
        program[pc].run = program[pc].kind;
    }
}
