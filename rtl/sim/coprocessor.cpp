// An AXI4-Lite master for the Verilated coprocessor.
#include "coprocessor.h"

#include <verilated_syms.h>

#include "model.h"

namespace {

struct Core : Model {
    using Model::Model;
    unsigned response = 0; // to the latest transfer

    // Runs until the signal is high, and stops short of the edge that completes the handshake.
    void await(const CData &signal) {
        settle();
        for (unsigned cycle = 0; !signal; cycle++) {
            if (cycle == 100) {
                VL_FATAL_MT(__FILE__, __LINE__, "", "the bus port does not answer");
            }
            edge();
            settle();
        }
    }
};

} // namespace

EXPORT void sim_tick(Core *core, unsigned cycles) {
    while (cycles--) {
        core->settle();
        core->edge();
    }
}

// For one cycle, which is the least that the core asks.
EXPORT void sim_reset(Core *core) {
    core->top.rst_ni = 0;
    sim_tick(core, 1);
    core->top.rst_ni = 1;
}

void *sim_open(int seed) {
    Core *core = new Core(seed);
    core->top.s_axi_awvalid = core->top.s_axi_wvalid = core->top.s_axi_arvalid = 0;
    core->top.s_axi_bready = core->top.s_axi_rready = 1;
    sim_reset(core);
    return core;
}

uint32_t sim_read(void *bus, uint32_t offset) {
    Core *core = static_cast<Core *>(bus);
    Vtop &top = core->top;
    top.s_axi_araddr = offset & 0x3fff;
    top.s_axi_arvalid = 1;
    core->await(top.s_axi_arready);
    core->edge();
    top.s_axi_arvalid = 0;
    core->await(top.s_axi_rvalid);
    core->response = top.s_axi_rresp;
    const uint32_t value = top.s_axi_rdata;
    core->edge();
    return value;
}

void sim_write(void *bus, uint32_t offset, uint32_t value) {
    Core *core = static_cast<Core *>(bus);
    Vtop &top = core->top;
    top.s_axi_awaddr = offset & 0x3fff;
    top.s_axi_wdata = value;
    top.s_axi_wstrb = 0xf;
    top.s_axi_awvalid = top.s_axi_wvalid = 1;
    core->await(top.s_axi_awready); // this port takes both at once
    core->edge();
    top.s_axi_awvalid = top.s_axi_wvalid = top.s_axi_wdata = 0;
    core->await(top.s_axi_bvalid);
    core->response = top.s_axi_bresp;
    core->edge();
}

EXPORT unsigned sim_response(Core *core) {
    return core->response;
}

EXPORT unsigned sim_irq(Core *core) {
    return core->top.irq_o;
}

// Where a signal of probes.vlt is, or null.
EXPORT void *sim_probe(Core *core, const char *scope, const char *name) {
    const VerilatedScope *found = core->context.scopeFind(scope);
    const VerilatedVar *variable = found ? found->varFind(name) : nullptr;
    return variable ? variable->datap() : nullptr;
}
