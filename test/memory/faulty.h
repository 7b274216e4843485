/* For the toy KEM's hooks: each fault of memory use, chosen by a number. 0 is none. */
#define APART __attribute__((noinline, unused))

enum { OVERREAD = 1, UNDERREAD, OVERRUN, COPY_PAST, INPUT, UNWRITTEN, STALE, BRANCH, BELOW, LOST };
enum { HARMLESS = 20, PRIVATE, PADDING, MISALIGNED };

static volatile uint8_t sink;
static volatile size_t one = 1;

void below(uint8_t *ss);
void clobber(void);
void private_rules(uint8_t *ss);
void misaligned(void);

APART static void leave_zeros(void) {
    volatile uint8_t frame[64];
    for (unsigned i = 0; i < sizeof frame; i++) {
        frame[i] = 0;
    }
}

/* A byte of the stack that this call has not written. */
APART static uint8_t leftover(size_t depth) {
    volatile uint8_t frame[depth];
    return frame[depth / 4]; /* planted: leftover */
}

APART static void copy_padding(uint8_t *ss) {
    struct {
        uint8_t first;
        uint32_t second;
    } written, copy;
    written.first = ss[0];
    written.second = ss[1];
    memcpy(&copy, &written, sizeof copy * one);
    ss[0] = copy.first;
}

APART static void keep_over_a_call(void) {
    register size_t kept __asm__(KEPT) = one;
    __asm__ volatile("" : "+r"(kept));
    clobber(); /* planted: call */
    __asm__ volatile("" : "+r"(kept));
    sink = (uint8_t)(kept + 3); /* planted: use */
}

APART static void save_over_a_call(void) {
    clobber();
    __asm__ volatile("" : : : KEPT);
}

APART static void plant(int fault, uint8_t *ss, const uint8_t *ct) {
    uint8_t copy[CRYPTO_CIPHERTEXTBYTES + 1];
    /* clang-format off */
    switch (fault) {
    case OVERREAD:  sink = ct[CRYPTO_CIPHERTEXTBYTES * one]; break; /* planted: overread */
    case UNDERREAD: sink = *(ct - one); break; /* planted: underread */
    case OVERRUN:   ss[CRYPTO_BYTES * one] = 1; break; /* planted: overrun */
    case COPY_PAST: memcpy(copy, ct, sizeof copy * one); sink = copy[0]; break; /* planted: copy */
    case INPUT:     *(volatile uint8_t *)ct = ct[0]; break; /* planted: input */
    case UNWRITTEN: ss[1] ^= leftover(2000 * one) ^ leftover(2040 * one); break;
    case STALE:     leave_zeros(); ss[1] ^= leftover(32 * one); break;
    case BRANCH:    if (leftover(2000 * one) == 7) leave_zeros(); break; /* planted: branch */
    case BELOW:     below(ss); break;
    case LOST:      keep_over_a_call(); break;
    case HARMLESS:  save_over_a_call(); break;
    case PRIVATE:   private_rules(ss); break;
    case PADDING:   copy_padding(ss); break;
    case MISALIGNED: misaligned(); break;
    }
    /* clang-format on */
}
