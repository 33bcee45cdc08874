// The Verilated SoC, and the other end of its serial line.
#include <verilated_syms.h>

#include <cstring>
#include <string>

#include "../sim/model.h"

namespace {

constexpr unsigned FrameBits = 10;
constexpr unsigned Patience = 200'000'000; // cycles: more than any operation in any profile

class Soc : public Model {
  public:
    Soc(int seed, unsigned clocks_per_bit) : Model(seed), clocks_per_bit(clocks_per_bit) {
    }

    bool boot(const uint8_t *image, size_t size) {
        const VerilatedVar *ram = context.scopeFind("TOP.saber_soc.u_ram")->varFind("words");
        if (size > ram->totalSize()) {
            return false;
        }
        top.uart_rx_i = 1;
        top.rst_ni = 0;
        wait(3);
        std::memcpy(ram->datap(), image, size);
        top.rst_ni = 1;
        return true;
    }

    // Ends with the stop bit, before any reply can begin.
    bool send(uint8_t byte) {
        if (!await_low(top.uart_rts_no)) {
            return false;
        }
        const unsigned frame = 1U << (FrameBits - 1) | unsigned{byte} << 1;
        for (unsigned bit = 0; bit < FrameBits; bit++) {
            top.uart_rx_i = frame >> bit & 1;
            wait(clocks_per_bit);
        }
        return true;
    }

    const char *receive_line() {
        line.clear();
        while (await_low(top.uart_tx_o)) {
            unsigned frame = 0;
            for (unsigned bit = 0; bit < FrameBits; bit++) {
                wait(bit ? clocks_per_bit : clocks_per_bit / 2);
                frame |= unsigned{top.uart_tx_o} << bit;
            }
            const char byte = static_cast<char>(frame >> 1);
            if (byte == '\n') {
                return line.c_str();
            }
            line += byte;
        }
        return nullptr;
    }

  private:
    void wait(unsigned cycles) {
        while (cycles--) {
            settle();
            edge();
        }
    }

    bool await_low(const CData &pin) {
        for (unsigned left = Patience; pin && left; left--) {
            wait(1);
        }
        return !pin;
    }

    const unsigned clocks_per_bit;
    std::string line;
};

} // namespace

// The seed decides the state before reset. Null if the image does not fit.
EXPORT Model *soc_open(int seed, unsigned clocks_per_bit, const uint8_t *image, unsigned size) {
    Soc *soc = new Soc(seed, clocks_per_bit);
    if (!soc->boot(image, size)) {
        delete soc;
        return nullptr;
    }
    return soc;
}

EXPORT bool soc_send(Model *soc, const uint8_t *bytes, unsigned size) {
    while (size && static_cast<Soc *>(soc)->send(*bytes++)) {
        size--;
    }
    return size == 0;
}

// The next line, without its end; null if the SoC falls silent.
EXPORT const char *soc_receive(Model *soc) {
    return static_cast<Soc *>(soc)->receive_line();
}

EXPORT void soc_close(Model *soc) {
    Verilated::threadContextp(&soc->context); // the design unregisters from the current one
    delete static_cast<Soc *>(soc);
}
