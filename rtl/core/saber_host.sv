// The host's side of the core: the AXI4-Lite port, the registers, the lock and the wipe.
// It serves one access at a time, and holds off its handshake until it has no more use for the
// data, so that it needs no copy of them.
module saber_host
  import saber_opcodes_pkg::*, saber_pkg::*, saber_map_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    output logic irq_o,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    // verilator lint_off UNUSEDSIGNAL
    input  logic [13:0] s_axi_awaddr,   // the strobes stand for the two low bits
    input  logic [13:0] s_axi_araddr,
    // verilator lint_on UNUSEDSIGNAL
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    output logic  zeroize_o,
    output addr_t zeroize_addr_o,

    output logic         launch_o,
    output logic   [1:0] routine_o,
    output level_e       level_o,
    input  logic         finished_i,
    input  logic         illegal_i,
    input  logic         bad_key_i,

    output logic        program_write_o,
    output logic [ 6:0] program_addr_o,
    output logic [31:0] program_word_o,

    output logic        read_o,
    output logic        write_o,
    output addr_t       addr_o,
    output logic  [7:0] strobes_o,
    input  logic        arrive_i,
    input  word_t       word_i
);

  typedef enum logic [2:0] {
    Idle,
    Decode,
    Check,
    Act,
    Fetch,
    Respond
  } phase_e;

  typedef struct packed {
    phase_e      phase;
    logic        write;
    logic [13:2] addr;
    target_e     target;
    error_e      refusal;
    logic        proceeds;  // in Act, with no refusal
    logic [31:0] data;
  } access_t;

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

  access_t access_q, access_d;
  core_t core_q, core_d;

  // verilator lint_off UNUSEDSIGNAL
  command_t command;  // views of the written data, whose reserved bits are ignored
  status_t  acknowledge;
  control_t control;
  // verilator lint_on UNUSEDSIGNAL

  assign command = s_axi_wdata;
  assign acknowledge = s_axi_wdata;
  assign control = s_axi_wdata;

  // Who may do what

  logic locked, sealed, in_memory, is_register, readable, writable, known_operation, known_level;
  error_e refusal;

  assign locked = core_q.control.lock;
  assign in_memory = access_q.addr[13];
  assign is_register = access_q.addr[13:12] == 0;
  assign known_operation = command.operation == OperationKeygen ||
      command.operation == OperationEncaps || command.operation == OperationDecaps ||
      command.operation == OperationRun;
  assign known_level = command.level == LevelLightsaber || command.level == LevelSaber ||
      command.level == LevelFiresaber;
  // To change a part of a key that is in use would let decapsulation reveal the rest.
  assign sealed = locked && core_q.status.key_level != 0;

  always_comb begin
    case (access_q.target)
      AtId, AtCycles, AtSharedSecret: {readable, writable} = 2'b10;
      AtCommand, AtCoins: {readable, writable} = 2'b01;
      AtStatus, AtControl, AtPeerKey, AtCiphertext: {readable, writable} = 2'b11;
      AtProgram: {readable, writable} = {1'b0, !locked};
      AtKeyPublic, AtKeyHash: {readable, writable} = {1'b1, !sealed};
      AtKeyS, AtKeyZ: {readable, writable} = {!locked, !sealed};
      default: {readable, writable} = 2'b00;
    endcase

    refusal = ErrorNone;
    if (access_q.target == AtNothing) refusal = ErrorAddress;
    else if (!(access_q.write ? writable : readable)) refusal = ErrorDenied;
    else if (access_q.write && !in_memory && s_axi_wstrb != 4'hf) refusal = ErrorDenied;
    else if (!is_register && core_q.status.busy) refusal = ErrorBusy;
    else if (access_q.target == AtCommand && command.operation != OperationWipe) begin
      if (!known_operation) refusal = ErrorCommand;
      else if (!known_level) refusal = ErrorLevel;
      else if (core_q.status.busy) refusal = ErrorBusy;
    end
  end

  // The bus

  logic acts, reads, writes;
  logic [1:0] response;

  assign acts = access_q.phase == Act;
  assign reads = access_q.proceeds && !access_q.write;
  assign writes = access_q.proceeds && access_q.write;

  always_comb begin
    access_d = access_q;
    access_d.proceeds = access_q.phase == Check && refusal == ErrorNone;
    case (access_q.phase)
      Idle: begin
        // When both directions wait, they take turns.
        access_d.write = s_axi_awvalid && s_axi_wvalid && !(s_axi_arvalid && access_q.write);
        access_d.addr  = access_d.write ? s_axi_awaddr[13:2] : s_axi_araddr[13:2];
        if (access_d.write || s_axi_arvalid) access_d.phase = Decode;
      end
      Decode: {access_d.phase, access_d.target} = {Check, target({access_q.addr, 2'b0})};
      Check: {access_d.phase, access_d.refusal} = {Act, refusal};
      Act: begin
        access_d.phase = read_o ? Fetch : Respond;
        if (reads && access_q.target == AtId) access_d.data = IdMagic;
        if (reads && access_q.target == AtStatus) access_d.data = core_q.status;
        if (reads && access_q.target == AtControl) access_d.data = core_q.control;
        if (reads && access_q.target == AtCycles) access_d.data = 32'(core_q.cycles);
      end
      Fetch: begin
        if (arrive_i) {access_d.phase, access_d.data} = {Respond, word_i[32*access_q.addr[2]+:32]};
      end
      default: begin
        if (access_q.write ? s_axi_bready : s_axi_rready) {access_d.phase, access_d.data} = {Idle, 32'b0};
      end
    endcase
    if (!rst_ni) access_d = '0;
  end

  // DECERR, SLVERR or OKAY
  assign response = {access_q.refusal != ErrorNone, access_q.refusal == ErrorAddress};
  assign {s_axi_awready, s_axi_wready} = {2{acts && access_q.write}};
  assign s_axi_arready = acts && !access_q.write;
  assign s_axi_bvalid = access_q.phase == Respond && access_q.write;
  assign s_axi_rvalid = access_q.phase == Respond && !access_q.write;
  assign {s_axi_bresp, s_axi_rresp} = {2{response}};
  assign s_axi_rdata = access_q.data;

  assign read_o = reads && in_memory;
  assign write_o = writes && in_memory;
  assign addr_o = access_q.addr[12:3];
  assign strobes_o = access_q.addr[2] ? {s_axi_wstrb, 4'b0} : {4'b0, s_axi_wstrb};

  assign program_write_o = core_q.after_reset || (writes && access_q.target == AtProgram);
  assign program_addr_o = core_q.after_reset ? core_q.wipe_count[6:0] : access_q.addr[8:2];
  // Clearing the opcode is enough: it makes the word an OpEnd.
  assign program_word_o = {core_q.after_reset ? OpEnd : s_axi_wdata[31:26], s_axi_wdata[25:0]};

  // The registers

  logic commanded, running, wipe;

  assign commanded = writes && access_q.target == AtCommand;
  assign running = core_q.status.busy && !core_q.wiping;
  assign wipe = (commanded && command.operation == OperationWipe) || (running && illegal_i);

  always_comb begin
    core_d = core_q;
    core_d.launch = commanded && command.operation != OperationWipe;
    core_d.wipe_ends = core_q.wipe_count == 1 && !wipe;

    if (writes && access_q.target == AtControl) begin
      core_d.control.irq_enable = control.irq_enable;
      core_d.control.lock = locked || control.lock;
    end
    if (commanded || (writes && access_q.target == AtStatus && acknowledge.done)) begin
      {core_d.status.done, core_d.status.error} = {1'b0, ErrorNone};
    end
    if (acts && !access_q.proceeds) core_d.status.error = access_q.refusal;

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
    if (wipe) begin
      {core_d.wiping, core_d.status.busy, core_d.status.done, core_d.wipe_count} = {3'b110, 11'h7ff};
      if (running) core_d.status.error = illegal_i ? ErrorProgram : ErrorAborted;
    end
    if (!rst_ni) begin
      core_d = '0;
      {core_d.wiping, core_d.after_reset, core_d.status.busy, core_d.wipe_count} = '1;
    end
  end

  always_ff @(posedge clk_i) begin
    access_q <= access_d;
    core_q <= core_d;
    // These reach the whole core, so they have registers of their own. No access is quick enough
    // to meet the cycle by which they lag.
    {zeroize_o, zeroize_addr_o} <= {core_q.wiping, core_q.wipe_count[9:0]};
    irq_o <= rst_ni && core_q.control.irq_enable &&
        (core_q.status.done || core_q.status.error != ErrorNone);
  end

  assign {launch_o, routine_o, level_o} = {core_q.launch, core_q.routine, core_q.level};

endmodule
