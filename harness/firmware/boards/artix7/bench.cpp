// FrodoKEM's functions, each of which streams its arguments through a simulated core.
#include "driver.hpp"
#include "registers.hpp"

#include <algorithm>
#include <initializer_list>
#include <models.hpp> // Vkeygen, Vencaps and Vdecaps, from Verilator

extern "C" {
#include "bench.h"
#include "cycles.h"
#include "lb_frodo.h"
#include "operation.h"
}

namespace {

enum Status { FINE, HUNG, WRONG_LENGTH, BROKEN_HANDSHAKE };

// Several times the slowest operation with the worst stalls.
constexpr uint64_t MOST_CLOCKS = 64ull * LB_FRODO_N * LB_FRODO_N;
constexpr size_t MASK_SEED_BYTES = LB_FPGA_MASKED ? LB_MASK_SEED_BYTES : 0;

unsigned stall_share;
uint32_t reset_clock;

template <class Byte> struct Span {
    Byte *start;
    size_t length;
};

Bytes join(std::initializer_list<Span<const uint8_t>> parts) {
    Bytes bytes;
    for (const auto &part : parts) {
        bytes.insert(bytes.end(), part.start, part.start + part.length);
    }
    return bytes;
}

// A core powers up once, with arbitrary but repeatable contents, and gets one reset.
template <class Core> Driver<Core> &powered() {
    static Driver<Core> *driver = [] {
        Verilated::randReset(2);
        Verilated::randSeed(1);
        auto *fresh = new Driver<Core>;
        fresh->reset();
        return fresh;
    }();
    return *driver;
}

template <class Core> void run_for(Driver<Core> &driver, const Bytes &input, uint64_t clocks) {
    driver.begin(input, stall_share);
    for (; clocks > 0 && !driver.finished(); clocks--) {
        driver.clock();
    }
}

template <class Core>
Status operate(const Bytes &input, Span<uint8_t> first, Span<uint8_t> second) {
    Driver<Core> &driver = powered<Core>();
    if (reset_clock) {
        run_for(driver, Bytes(input.rbegin(), input.rend()), reset_clock);
        driver.reset();
    }
    run_for(driver, input, MOST_CLOCKS);
    if (!driver.finished()) {
        return HUNG;
    }
    if (driver.output.size() != first.length + second.length) {
        return WRONG_LENGTH;
    }
    std::copy_n(driver.output.begin(), first.length, first.start);
    std::copy_n(driver.output.begin() + first.length, second.length, second.start);
    lb_bench_cycles = driver.cycles.computing;
    lb_report("transfer_cycles", driver.cycles.transfer);
    return driver.broke_handshake ? BROKEN_HANDSHAKE : FINE;
}

Bytes decaps_input(const uint8_t *ct, const uint8_t *sk, const uint8_t *mask_seed) {
    return join({{mask_seed, MASK_SEED_BYTES}, {sk, LB_FRODO_SK_BYTES}, {ct, LB_FRODO_CT_BYTES}});
}

} // namespace

int lb_frodo_keygen(uint8_t pk[LB_FRODO_PK_BYTES], uint8_t *sk,
                    const uint8_t coins[LB_FRODO_KEYGEN_COINS]) {
    return operate<Vkeygen>(join({{coins, LB_FRODO_KEYGEN_COINS}}), {pk, LB_FRODO_PK_BYTES},
                            {sk, LB_FRODO_SK_BYTES});
}

int lb_frodo_encaps(uint8_t ct[LB_FRODO_CT_BYTES], uint8_t ss[LB_FRODO_SECRET_BYTES],
                    const uint8_t pk[LB_FRODO_PK_BYTES],
                    const uint8_t coins[LB_FRODO_ENCAPS_COINS]) {
    return operate<Vencaps>(join({{pk, LB_FRODO_PK_BYTES}, {coins, LB_FRODO_ENCAPS_COINS}}),
                            {ct, LB_FRODO_CT_BYTES}, {ss, LB_FRODO_SECRET_BYTES});
}

int lb_frodo_decaps(uint8_t ss[LB_FRODO_SECRET_BYTES], const uint8_t ct[LB_FRODO_CT_BYTES],
                    const uint8_t *sk) {
    // The bench stands in for the random number generator beside a masked core.
    std::random_device entropy;
    uint8_t mask_seed[LB_MASK_SEED_BYTES];
    std::generate_n(mask_seed, sizeof mask_seed, [&] { return uint8_t(entropy()); });
    return operate<Vdecaps>(decaps_input(ct, sk, mask_seed), {ss, LB_FRODO_SECRET_BYTES}, {ss, 0});
}

void lb_bench_disturb(uint8_t stalls, uint32_t reset_at) {
    stall_share = stalls;
    reset_clock = reset_at;
}

int lb_bench_switching(uint16_t trace[LB_TRACE_SAMPLES], const uint8_t *ct, const uint8_t *sk,
                       const uint8_t mask_seed[LB_MASK_SEED_BYTES]) {
    Driver<Vdecaps> &driver = powered<Vdecaps>();
    Registers registers(*driver.core.contextp());
    driver.begin(decaps_input(ct, sk, mask_seed));
    for (uint64_t clocks = 0; !*registers.multiplying; clocks++) {
        if (clocks == MOST_CLOCKS) {
            return HUNG;
        }
        driver.clock();
    }
    registers.switched();
    for (size_t i = 0; i < LB_TRACE_SAMPLES; i++) {
        trace[i] = *registers.multiplying ? (driver.clock(), uint16_t(registers.switched())) : 0;
    }
    Status status = *registers.multiplying ? WRONG_LENGTH : FINE;
    driver.reset();
    return status;
}
