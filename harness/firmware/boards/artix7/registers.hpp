// Counts how many of a model's flip-flops change. registers.vlt makes them visible.
#ifndef LB_REGISTERS_HPP
#define LB_REGISTERS_HPP

#include <bitset>
#include <cstring>
#include <string>
#include <vector>
#include <verilated.h>
#include <verilated_syms.h>

class Registers {
  public:
    // The one-bit signal that is high during a product.
    const uint8_t *multiplying = nullptr;

    explicit Registers(VerilatedContext &context) {
        for (const auto &[path, scope] : *context.scopeNameMap()) {
            if (!scope->varsp()) {
                continue;
            }
            for (const auto &[name, variable] : *scope->varsp()) {
                const auto *bytes = static_cast<const uint8_t *>(variable.datap());
                if (std::string(name) == "multiplying") {
                    multiplying = bytes;
                    continue;
                }
                for (size_t at = 0, size = variable.totalSize(); at < size; at += 8) {
                    pieces.push_back({bytes + at, std::min<size_t>(8, size - at), 0});
                }
            }
        }
    }

    // The Hamming distance of all registers from what they held at the last call.
    unsigned switched() {
        size_t total = 0;
        for (Piece &piece : pieces) {
            uint64_t now = 0;
            std::memcpy(&now, piece.bytes, piece.size);
            total += now == piece.before ? 0 : std::bitset<64>(now ^ piece.before).count();
            piece.before = now;
        }
        return unsigned(total);
    }

  private:
    struct Piece {
        const uint8_t *bytes;
        size_t size;
        uint64_t before;
    };
    std::vector<Piece> pieces;
};

#endif
