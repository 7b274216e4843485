// Drives one Verilated core through its ports. It moves bytes and counts clocks, and nothing else.
#ifndef LB_DRIVER_HPP
#define LB_DRIVER_HPP

#include <cstdint>
#include <random>
#include <vector>

using Bytes = std::vector<uint8_t>;

struct Cycles {
    uint64_t computing, transfer;
};

template <class Core> class Driver {
  public:
    Core core;
    Cycles cycles{};
    Bytes output;
    bool broke_handshake = false;

    // Each port is held up on `stalls` of 256 clocks, chosen at random.
    void begin(const Bytes &bytes, unsigned stalls = 0) {
        input = bytes;
        stall_share = stalls;
        sent = 0;
        ended = offered = false;
        cycles = {};
        output.clear();
    }

    bool finished() const {
        return ended && core.idle && sent == input.size();
    }

    void reset() {
        core.rst = 1;
        fall();
        rise();
        core.rst = core.in_valid = 0;
        for (int i = 0; i < MOST_CLOCKS_TO_IDLE && !core.idle; i++) {
            fall();
            rise();
        }
    }

    void clock() {
        core.in_valid = sent < input.size() && !stalled();
        core.out_ready = !stalled();
        if (core.in_valid) {
            core.in_data = 0;
            for (size_t i = 0; i < WORD; i++) {
                core.in_data |= Word(input[sent + i]) << 8 * i;
            }
        } else if (stall_share) {
            core.in_data = Word(random());
        }
        fall();
        ++(core.computing ? cycles.computing : cycles.transfer);
        sent += core.in_valid && core.in_ready ? WORD : 0;
        receive();
        rise();
    }

  private:
    using Word = std::remove_reference_t<decltype(core.in_data)>;
    static constexpr size_t WORD = sizeof(Word);
    static constexpr int MOST_CLOCKS_TO_IDLE = 4;

    Bytes input;
    size_t sent = 0;
    unsigned stall_share = 0;
    bool ended = false, offered = false;
    Word offer = 0;
    std::mt19937 random;

    bool stalled() {
        return stall_share && random() % 256 < stall_share;
    }

    // An offered word stays until it is taken, none follows the last, and the port is otherwise 0.
    void receive() {
        broke_handshake |= offered && !(core.out_valid && core.out_data == offer);
        broke_handshake |= core.out_valid ? ended : core.out_data != 0;
        offered = core.out_valid && !core.out_ready;
        offer = core.out_data;
        if (core.out_valid && core.out_ready) {
            for (size_t i = 0; i < WORD; i++) {
                output.push_back(uint8_t(core.out_data >> 8 * i));
            }
            ended = core.out_last;
        }
    }

    void fall() {
        core.clk = 0;
        core.eval();
    }

    void rise() {
        core.clk = 1;
        core.eval();
    }
};

#endif
