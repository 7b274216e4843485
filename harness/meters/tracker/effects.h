/* Where an instruction's data go. An instruction set's decoder says so in steps, which know no
 * values; the tracker follows them. All registers and flags are one array of bytes, laid out as the
 * instruction set likes, with each register's lowest byte first. */
#ifndef EFFECTS_H
#define EFFECTS_H

#include <stdbool.h>
#include <stdint.h>

#define MOST_SOURCES 4
#define MOST_STEPS 96
/* An instruction set's own bytes lie below SCRATCH. A decoder may use those from there on within
 * one instruction, as when its results overlap its operands. */
#define SCRATCH 832
#define SCRATCH_BYTES 128
#define ALWAYS 14

/* Bytes of that array. A list of spans ends at the first empty one. */
typedef struct {
    uint16_t at, size;
} span;

/* Steps happen in order, and each reads all its sources before it writes. */
typedef enum {
    /* `to` is an exact copy of from[0], which is as long. */
    STEP_MOVE,
    /* Each byte of `to` may depend on every byte of the sources. Without any, it is a constant. */
    STEP_MIX,
    /* The sources are as long as `to`, and each `lane` bytes depend on the same bytes of those. */
    STEP_LANES,
    /* `to` is a copy of the memory `offset` bytes above the instruction's lowest address. */
    STEP_LOAD,
    /* That memory becomes a copy of from[0]. */
    STEP_STORE,
    /* Zeroes a block at an address that the emulator does not tell (DC ZVA). */
    STEP_ZERO_BLOCK,

    /* The address of the loads and stores that follow depends on the sources. Every instruction
     * that has those has this before them. */
    STEP_ADDRESS,
    /* Whether or where it branches depends on the sources. */
    STEP_BRANCH,
    /* Its time depends on the sources. */
    STEP_TIME,

    /* The stack pointer moves by `offset`: before the stores of a push, after the loads of a pop.
     * No other step tells of this change. */
    STEP_STACK_MOVES,
    /* The stack pointer takes a value from a register or memory. Another step says which. */
    STEP_STACK_SET,
    /* At this step the stack pointer is `offset` below the instruction's lowest address. Every
     * access at a constant offset from the stack pointer has this before its loads or stores. */
    STEP_STACK_SHOWS
} step_kind;

/* The four bytes from `at`, rotated right, reach a result in the bits that are `kept`. Their top
 * bit also reaches those of `signs`. */
typedef struct {
    uint32_t kept, signs;
    uint16_t at;
    uint8_t rotation;
} bit_source;

#define BIT_SOURCES 3

/* Which bits reach which in a word's computation. Right code masks or shifts unwritten bits away,
 * and compilers leave the upper half of a register undefined. It refines nothing but that mark. */
typedef struct {
    bit_source from[BIT_SOURCES];
    bool known;
    bool carries;       /* a sum or a product: each bit also reaches all that are above it */
    uint8_t first_byte; /* of the word, at which the step's `to` starts */
} bit_flow;

typedef struct {
    step_kind kind;
    span to, from[MOST_SOURCES];
    uint8_t lane;
    uint8_t zeros; /* so many bytes after `to` become constants, as in a zero extension */
    int32_t offset;
    bit_flow flow;
} step;

typedef struct {
    bool unknown; /* the decoder cannot say what it does */
    bool calls;   /* it leaves the address of the next instruction for a return */
    bool jumps;   /* it may go elsewhere than to the next instruction; calls and returns do */
    uint8_t size;
    /* Thumb only: the code of the condition on which it runs or branches, and the flags which that
     * reads. Codes that differ in their lowest bit are opposites. The steps are those of running.
     */
    uint8_t condition;
    bool returns; /* it goes to an address from a register or memory, and does not call */
    span tested;
    const char *extension; /* the optional one that it needs, as -march spells it; else NULL */
    unsigned count;
    step steps[MOST_STEPS];
} effects;

typedef struct {
    span bytes;
    const char *name;
} named_register;

typedef struct {
    /* `code` has the bytes at `pc` in little-endian order. `out` is zero, but for a `condition` of
     * ALWAYS. `context` is 0 after a branch, and is the decoder's to hand on to the next
     * instruction, as Thumb's IT needs. */
    void (*decode)(effects *out, uint32_t code, uint8_t *context);
    span data;   /* the registers that can be left holding data: not the flags */
    span flags;  /* all of the condition flags */
    span status; /* those, and every other flag that data can set */
    span result; /* where a function returns an int */
    /* What a callee must preserve, other than the stack pointer. The last has no name. */
    const named_register *preserved;
    uint8_t stack_alignment; /* that the hardware demands of the stack pointer in an access, or 0 */
    uint64_t data_space;     /* what the linker adds to an address in RAM */
} instruction_set;

extern const instruction_set thumb_set, thumb_set_with_early_products, arm64_set, avr_set;

/* For the decoders. SPANS(a, b) is a list of up to MOST_SOURCES, and NO_SPANS an empty one. */

typedef struct {
    span each[MOST_SOURCES];
} spans;

#define SPANS(...) ((spans){{__VA_ARGS__}})
#define NO_SPANS SPANS({0, 0})

static inline span bytes_at(unsigned at, unsigned size) {
    return (span){(uint16_t)at, (uint16_t)size};
}

static inline span part_of(span whole, unsigned offset, unsigned size) {
    return bytes_at(whole.at + offset, size);
}

static inline bool spans_overlap(span a, span b) {
    return a.size && b.size && a.at < b.at + b.size && b.at < a.at + a.size;
}

/* Empty sources are left out, so a register that reads as zero can be an empty span. The caller may
 * still set the step's `lane`, `zeros` and `offset`. */
static inline step *add_step(effects *out, step_kind kind, span to, spans from) {
    step *added = &out->steps[out->count++];
    *added = (step){.kind = kind, .to = to};
    for (unsigned i = 0, n = 0; i < MOST_SOURCES; i++) {
        if (from.each[i].size) {
            added->from[n++] = from.each[i];
        }
    }
    return added;
}

#endif
