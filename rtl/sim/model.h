// What the simulators share: a Verilated design that starts from a random state.
#ifndef SABER_SIM_MODEL_H
#define SABER_SIM_MODEL_H

#include <verilated_save.h>

#if __has_include("Vtop.h")
#include "Vtop.h"
#else // FuseSoC names the class after the module
#include "Vsaber_coprocessor.h"
using Vtop = Vsaber_coprocessor;
#endif

#define EXPORT extern "C" __attribute__((visibility("default")))

struct RandomContext : VerilatedContext {
    explicit RandomContext(int seed) {
        threads(1);
        randReset(2);
        randSeed(seed);
    }
};

struct Model {
    RandomContext context;
    Vtop top;

    explicit Model(int seed) : context(seed), top(&context) {
    }

    // Lets the outputs follow the inputs, before the clock's next edge.
    void settle() {
        top.clk_i = 0;
        top.eval();
    }

    void edge() {
        top.clk_i = 1;
        top.eval();
    }
};

// Every variable of the design, RAMs included.
EXPORT void sim_save(Model *model, const char *path) {
    VerilatedSave file;
    file.open(path);
    file << model->top;
}

EXPORT void sim_restore(Model *model, const char *path) {
    VerilatedRestore file;
    file.open(path);
    file >> model->top;
}

EXPORT void sim_close(Model *model) {
    Verilated::threadContextp(&model->context); // the design unregisters from the current one
    delete model;
}

#endif
