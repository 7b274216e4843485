// Runs one operation on standard input, then prints what every variable of the core holds.
#include "Vcore.h"
#include "driver.hpp"

#include <cstdio>
#include <iostream>
#include <iterator>
#include <verilated_syms.h>

int main() {
    Driver<Vcore> driver;
    driver.reset();
    driver.begin(Bytes(std::istreambuf_iterator<char>(std::cin), {}));
    for (int clocks = 0; clocks < 1000000 && !driver.finished(); clocks++) {
        driver.clock();
    }
    for (const auto &[path, scope] : *driver.core.contextp()->scopeNameMap()) {
        if (!scope->varsp()) {
            continue;
        }
        for (const auto &[name, variable] : *scope->varsp()) {
            std::printf("%s.%s ", path, name);
            for (size_t i = 0; i < variable.totalSize(); i++) {
                std::printf("%02x", static_cast<const uint8_t *>(variable.datap())[i]);
            }
            std::printf("\n");
        }
    }
}
