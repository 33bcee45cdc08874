// The Verilated SoC, and the other end of its serial line.
#include <verilated_syms.h>

#include <cstring>
#include <string>

#include "../sim/model.h"

namespace {

constexpr unsigned FrameBits = 10;
constexpr unsigned Patience = 200'000'000; // cycles: more than any operation in any profile

struct Soc : Model {
    using Model::Model;
    unsigned clocks_per_bit = 0;
    std::string line;

    void tick() {
        settle();
        edge();
    }

    void wait(unsigned cycles) {
        while (cycles--) {
            tick();
        }
    }

    bool await_low(const CData &pin) {
        for (unsigned left = Patience; pin && left; left--) {
            tick();
        }
        return !pin;
    }
};

} // namespace

// The seed decides the state before reset. Null if the image does not fit.
EXPORT Soc *soc_open(int seed, unsigned clocks_per_bit, const uint8_t *image, size_t size) {
    Soc *soc = new Soc(seed);
    const VerilatedVar *ram = soc->context.scopeFind("TOP.saber_soc.u_ram")->varFind("words");
    if (size > ram->totalSize()) {
        sim_close(soc);
        return nullptr;
    }
    soc->clocks_per_bit = clocks_per_bit;
    soc->top.uart_rx_i = 1;
    soc->top.rst_ni = 0;
    soc->wait(3);
    std::memcpy(ram->datap(), image, size);
    soc->top.rst_ni = 1;
    return soc;
}

// Ends within the last stop bit's time, before any reply can begin.
EXPORT bool soc_send(Soc *soc, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (!soc->await_low(soc->top.uart_rts_no)) {
            return false;
        }
        const unsigned frame = 1U << (FrameBits - 1) | unsigned{bytes[i]} << 1;
        for (unsigned bit = 0; bit < FrameBits; bit++) {
            soc->top.uart_rx_i = frame >> bit & 1;
            soc->wait(soc->clocks_per_bit);
        }
    }
    return true;
}

// The next line, without its end; null if the SoC falls silent.
EXPORT const char *soc_receive(Soc *soc) {
    soc->line.clear();
    while (soc->await_low(soc->top.uart_tx_o)) {
        unsigned frame = 0;
        for (unsigned bit = 0; bit < FrameBits; bit++) {
            soc->wait(bit ? soc->clocks_per_bit : soc->clocks_per_bit / 2);
            frame |= unsigned{soc->top.uart_tx_o} << bit;
        }
        const char byte = static_cast<char>(frame >> 1);
        if (byte == '\n') {
            return soc->line.c_str();
        }
        soc->line += byte;
    }
    return nullptr;
}
