// The registers, and what they command: an operation, the lock and the wipe.
module saber_registers
  import saber_pkg::*, saber_map_pkg::*;
#(
    parameter int WipeCycles = 2048,
    parameter bit Dma = 0
) (
    input  logic clk_i,
    input  logic rst_ni,
    output logic irq_o,

    // An access that the guard has judged: a write to one of these three, or a refusal
    input logic         command_i,
    input logic         acknowledge_i,
    input logic         control_i,
    input logic   [7:0] data_i,
    input error_e       refusal_i,

    output status_t        status_o,
    output control_t       control_o,
    output logic    [23:0] cycles_o,

    // What holds for the very next access
    output logic busy_o,
    output logic locked_o,

    input  logic moving_i,
    input  logic stopping_i,
    input  logic bus_error_i,
    output logic stop_o,

    output logic  zeroize_o,
    output addr_t zeroize_addr_o,
    output logic  clear_program_o,

    output logic         launch_o,
    output logic   [1:0] routine_o,
    output level_e       level_o,
    input  logic         finished_i,
    input  logic         illegal_i,
    input  logic         bad_key_i
);

  typedef struct packed {
    status_t     status;
    control_t    control;
    logic [23:0] cycles;
    logic        launch;
    logic [1:0]  routine;
    level_e      level;
    logic        wiping;
    logic        after_reset;  // the wipe also clears the loaded program, and reports nothing
    logic [10:0] wipe_count;
    logic        wipe_ends;
  } core_t;

  core_t core_q, core_d;

  // verilator lint_off UNUSEDSIGNAL
  command_t command;  // views of the written data, whose reserved bits are ignored
  status_t  acknowledge;
  control_t control;
  // verilator lint_on UNUSEDSIGNAL
  logic running, wipe;

  assign {command, acknowledge, control} = {3{32'(data_i)}};
  assign running = core_q.status.busy && !core_q.wiping;
  assign wipe = (command_i && command.operation == OperationWipe) || (running && illegal_i);

  always_comb begin
    core_d = core_q;
    core_d.launch = command_i && command.operation != OperationWipe;
    core_d.wipe_ends = core_q.wipe_count == 1 && !wipe;

    if (control_i)
      {core_d.control.probe, core_d.control.irq_enable} = {control.probe, control.irq_enable};
    core_d.control.lock = locked_o;
    if (command_i || (acknowledge_i && acknowledge.done)) begin
      {core_d.status.done, core_d.status.error} = {1'b0, ErrorNone};
    end

    // A transfer that was cut short always leaves an error, and its cause if there is one.
    if (stopping_i && core_d.status.error == ErrorNone) core_d.status.error = ErrorAborted;
    if (bus_error_i) core_d.status.error = ErrorBus;
    if (refusal_i != ErrorNone) core_d.status.error = refusal_i;

    if (running) core_d.cycles = core_q.cycles + 1'b1;
    if (core_q.launch) core_d.cycles = 1;
    if (core_d.launch) begin
      core_d.status.busy = 1'b1;
      core_d.routine = command.operation[1:0];
      core_d.level = level_e'(command.level[2:1]);
      if (command.operation != OperationEncaps) core_d.status.key_level = {1'b0, command.level[2:0]};
    end
    if (running && finished_i && !wipe) begin
      {core_d.status.busy, core_d.status.done} = 2'b01;
      if (bad_key_i) core_d.status.error = ErrorKey;
    end

    if (core_q.wiping) begin
      {core_d.routine, core_d.level, core_d.status.key_level} = '0;
      core_d.wipe_count = core_q.wipe_count - 1'b1;
      if (core_q.wipe_ends) begin
        {core_d.wiping, core_d.after_reset, core_d.status.busy} = '0;
        core_d.status.done = !core_q.after_reset || wipe;
      end
    end
    if (wipe && running) core_d.status.error = illegal_i ? ErrorProgram : ErrorAborted;
    if (!rst_ni) begin
      core_d = '0;
      core_d.after_reset = 1'b1;
    end
    if (wipe || !rst_ni) begin
      {core_d.wiping, core_d.status.busy, core_d.status.done} = 3'b110;
      core_d.wipe_count = 11'(WipeCycles - 1);
    end
  end

  always_ff @(posedge clk_i) begin
    core_q <= core_d;
    // These reach the whole core, so they have registers of their own.
    {zeroize_o, zeroize_addr_o} <= {core_q.wiping, core_q.wipe_count[9:0]};
    irq_o <= rst_ni && core_q.control.irq_enable && !status_o.moving &&
        (core_q.status.done || core_q.status.error != ErrorNone);
  end

  always_comb begin
    status_o = core_q.status;
    status_o.moving = moving_i || stopping_i;
    status_o.dma = Dma;
  end

  assign {control_o, cycles_o} = {core_q.control, core_q.cycles};
  assign busy_o = core_q.status.busy || command_i || zeroize_o;
  assign locked_o = core_q.control.lock || (control_i && control.lock);
  assign stop_o = wipe || core_q.status.error != ErrorNone;
  assign clear_program_o = core_q.after_reset;
  assign {launch_o, routine_o, level_o} = {core_q.launch, core_q.routine, core_q.level};

endmodule
