// Drives every input of saber_multiplier_rules, so that a test can break each rule.
#include "../../rtl/sim/model.h"

EXPORT Model *sim_open(int seed) {
    Model *model = new Model(seed);
    model->context.fatalOnError(false);
    return model;
}

// The values are in the order of the module's ports.
EXPORT void sim_cycle(Model *model, const uint32_t *values) {
    Vtop &top = model->top;
    top.zeroize_i = *values++;
    top.idle_o = *values++;
    top.secret_valid_i = *values++;
    top.secret_ready_o = *values++;
    top.secret_i = *values++;
    top.secret_index_i = *values++;
    top.public_valid_i = *values++;
    top.public_ready_o = *values++;
    top.public_i = *values++;
    top.public_tag_i = *values++;
    top.result_valid_o = *values++;
    top.result_ready_i = *values++;
    top.result_o = *values;
    model->settle();
    model->edge();
    std::fflush(stdout);
}
