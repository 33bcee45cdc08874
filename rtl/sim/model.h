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

#if defined(SABER_WAVES_FST)
#include <verilated_fst_c.h>
#define SABER_WAVES VerilatedFstC
#elif defined(SABER_WAVES_VCD)
#include <verilated_vcd_c.h>
#define SABER_WAVES VerilatedVcdC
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
#ifdef SABER_WAVES
        context.traceEverOn(true);
        top.trace(&waves, INT32_MAX);
        waves.open(getenv("WAVES"));
#endif
    }

    // Lets the outputs follow the inputs, before the clock's next edge.
    void settle() {
        set_clock(0);
    }

    void edge() {
        set_clock(1);
    }

  private:
    void set_clock(CData level) {
        top.clk_i = level;
        top.eval();
#ifdef SABER_WAVES
        context.timeInc(5);
        waves.dump(context.time());
#endif
    }

#ifdef SABER_WAVES
    SABER_WAVES waves; // its destructor finishes the file
#endif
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

EXPORT void sim_close(void *opened) {
    Model *model = static_cast<Model *>(opened);
    Verilated::threadContextp(&model->context); // the design unregisters from the current one
    delete model;
}

#endif
