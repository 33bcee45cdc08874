// The testbench of every multiplier: plays polynomials into saber_multiplier, collects the results,
// and checks the rules of its streams. tests/hardware/test_multiplier.py judges the values.
#include <algorithm>
#include <cstring>
#include <functional>
#include <random>

#include "model.h"

namespace {

constexpr unsigned N = 256, SecretBits = 4, PublicBits = 13;

struct Polynomial {
    uint16_t is_secret;
    uint16_t tag;   // a tag_t, or the index of a secret
    uint16_t after; // how many results must have left before it may start
    uint16_t coefficients[N];
};

struct Run {
    const Polynomial *inputs;
    uint16_t *results;
    uint32_t input_count, lanes, seed;
    uint32_t input_stalls, result_stalls; // in percent
    uint32_t cycles;                      // the limit, and afterwards the count
};

// A port of any width is little-endian memory.
template <typename Port>
void pack(Port &port, const uint16_t *values, unsigned lanes, unsigned bits) {
    uint8_t bytes[sizeof port] = {};
    for (unsigned i = 0; i < lanes * bits; i++) {
        bytes[i / 8] |= (values[i / bits] >> i % bits & 1) << i % 8;
    }
    std::memcpy(&port, bytes, sizeof port);
}

template <typename Port> void unpack(uint16_t *values, const Port &port, unsigned lanes) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(&port);
    std::fill_n(values, lanes, 0);
    for (unsigned i = 0; i < lanes * PublicBits; i++) {
        values[i / PublicBits] |= (bytes[i / 8] >> i % 8 & 1) << i % PublicBits;
    }
}

class Bench {
  public:
    Bench(Model &model, const Run &run) : model(model), top(model.top), run(run), random(run.seed) {
        std::generate_n(noise, 2 * N, std::ref(random));
    }

    bool finished() const {
        return sent == N * run.input_count && received == owed && top.idle_o;
    }

    // Gives the rule that was broken, if any.
    const char *cycle() {
        if (!offering) {
            offer();
        }
        top.result_ready_i = random() % 100 >= run.result_stalls;
        model.settle();
        const char *broken = collect();
        if ((top.secret_valid_i && top.secret_ready_o) ||
            (top.public_valid_i && top.public_ready_o)) {
            const Polynomial &input = run.inputs[sent / N];
            sent += run.lanes;
            owed += sent % N == 0 && !input.is_secret && (input.tag & 1) ? N : 0;
            offering = false;
        }
        model.edge();
        return broken;
    }

  private:
    // A stream that is not valid carries noise.
    void offer() {
        const Polynomial *input = &run.inputs[sent / N];
        offering = sent < N * run.input_count && received >= N * input->after &&
                   random() % 100 >= run.input_stalls;
        top.secret_valid_i = offering && input->is_secret;
        top.public_valid_i = offering && !input->is_secret;
        const uint16_t *beat = &input->coefficients[sent % N], *junk = &noise[random() % N];
        pack(top.secret_i, top.secret_valid_i ? beat : junk, run.lanes, SecretBits);
        pack(top.public_i, top.public_valid_i ? beat : junk, run.lanes, PublicBits);
        const bool within = offering || sent % N != 0;
        top.secret_index_i = (within && input->is_secret ? input->tag : *junk) & 3;
        top.public_tag_i = (within && !input->is_secret ? input->tag : *junk) & 63;
    }

    const char *collect() {
        if (top.idle_o && received < owed) {
            return "idle before a result has left";
        }
        if (!top.result_valid_o) {
            return stalled ? "a result beat was withdrawn" : nullptr;
        }
        if (received >= owed) {
            return "a result that no product asked for";
        }
        uint16_t beat[N], *place = &run.results[received];
        unpack(beat, top.result_o, run.lanes);
        if (stalled && !std::equal(beat, beat + run.lanes, place)) {
            return "a result beat changed while it waited";
        }
        std::copy_n(beat, run.lanes, place);
        stalled = !top.result_ready_i;
        received += stalled ? 0 : run.lanes;
        return nullptr;
    }

    Model &model;
    Vtop &top;
    const Run &run;
    std::minstd_rand random;
    uint16_t noise[2 * N];
    unsigned sent = 0, owed = 0, received = 0; // in coefficients
    bool offering = false, stalled = false;
};

} // namespace

EXPORT Model *sim_open(int seed) {
    return new Model(seed);
}

// Whatever is on the input streams stays there for as long as the interface allows.
EXPORT void sim_zeroize(Model *model, unsigned cycles) {
    Vtop &top = model->top;
    top.zeroize_i = 1;
    for (unsigned cycle = 0; cycle < cycles; cycle++) {
        if (cycle == 63) {
            top.secret_valid_i = top.public_valid_i = top.result_ready_i = 0;
            top.secret_index_i = top.public_tag_i = 0;
            top.secret_i = {};
            top.public_i = {};
        }
        top.zeroize_addr_i = (cycles - 1 - cycle) & 1023;
        model->settle();
        model->edge();
    }
    top.zeroize_i = 0;
}

// Gives null, or why the run did not come to its end.
EXPORT const char *sim_run(Model *model, Run *run) {
    Bench bench(*model, *run);
    const uint32_t limit = run->cycles;
    for (run->cycles = 0; !bench.finished(); run->cycles++) {
        if (const char *broken = run->cycles == limit ? "out of time" : bench.cycle()) {
            return broken;
        }
    }
    model->top.secret_valid_i = model->top.public_valid_i = 0;
    return nullptr;
}
