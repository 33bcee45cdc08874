// The ULX3S around saber_ulx3s: its 25 MHz oscillator, its button, and a serial adapter that has
// its own idea of the baud rate and no flow control.
#include <queue>

#include "../sim/model.h"

namespace {

constexpr unsigned Hertz = 25'000'000, FrameBits = 10;

class Board : public Model {
  public:
    explicit Board(int seed) : Model(seed) {
        top.uart_rx_i = 1;
        top.button_i = 0;
    }

    // Runs for the time of one frame, in both directions. A negative byte is none.
    int exchange(int byte, unsigned baud) {
        const unsigned frame = byte < 0 ? ~0U : 1U << (FrameBits - 1) | byte << 1;
        for (unsigned bit = 0; bit < FrameBits; bit++) {
            top.uart_rx_i = frame >> bit & 1;
            for (; sent_phase < Hertz; sent_phase += baud) {
                settle();
                edge();
                listen(baud);
            }
            sent_phase -= Hertz;
        }
        if (received.empty()) {
            return -1;
        }
        byte = received.front();
        received.pop();
        return byte;
    }

  private:
    // Samples in the middle of each bit. A frame without its stop bit has bit 8 set.
    void listen(unsigned baud) {
        if (bits_left == 0 && !top.uart_tx_o) {
            bits_left = FrameBits;
            heard_phase = Hertz / 2;
        }
        if (bits_left == 0 || (heard_phase += baud) < Hertz) {
            return;
        }
        heard_phase -= Hertz;
        heard = heard >> 1 | unsigned{top.uart_tx_o} << 8;
        if (--bits_left == 0) {
            received.push(static_cast<int>(heard ^ 1U << 8));
        }
    }

    unsigned sent_phase = 0, heard_phase = 0, bits_left = 0, heard = 0;
    std::queue<int> received; // a slow adapter may hear two in the time of one
};

} // namespace

// The seed decides every bit of state that the bitstream does not.
EXPORT Model *sim_open(int seed) {
    return new Board(seed);
}

EXPORT int sim_exchange(Model *board, int byte, unsigned baud) {
    return static_cast<Board *>(board)->exchange(byte, baud);
}

EXPORT void sim_button(Model *board, bool pressed) {
    board->top.button_i = pressed;
}

EXPORT bool sim_led(Model *board) {
    return board->top.led_o;
}
