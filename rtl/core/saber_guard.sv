// Who may do what. Every access passes here, the DMA master's too.
module saber_guard
  import saber_pkg::*, saber_map_pkg::*;
(
    // verilator lint_off UNUSEDSIGNAL
    input access_t access_i,  // the target stands for most of its address
    // verilator lint_on UNUSEDSIGNAL
    input target_e target_i,
    input logic    locked_i,
    input logic    key_held_i,
    input logic    busy_i,
    input logic    moving_i,
    input logic    dma_room_i,

    output error_e refusal_o,
    output logic   permitted_o  // all that a window's data must wait for
);

  // verilator lint_off UNUSEDSIGNAL
  command_t   command;  // views of the written data, whose reserved bits are ignored
  dma_start_t start;
  // verilator lint_on UNUSEDSIGNAL
  logic sealed, readable, writable, allowed, in_memory, in_window;
  logic known_operation, known_level, sound_transfer;

  assign command = access_i.data;
  assign start = access_i.data;
  assign in_memory = access_i.addr[13];
  assign in_window = access_i.addr[13:12] != 0;
  assign known_operation = command.operation == OperationKeygen ||
      command.operation == OperationEncaps || command.operation == OperationDecaps ||
      command.operation == OperationRun;
  assign known_level = command.level == LevelLightsaber || command.level == LevelSaber ||
      command.level == LevelFiresaber;
  assign sound_transfer = start.place[13] && {start.place[1:0], start.bytes[1:0]} == 0 &&
      (start.outward || !start.twice);
  // To change a part of a key that is in use would let decapsulation reveal the rest.
  assign sealed = locked_i && key_held_i;

  always_comb begin
    case (target_i)
      AtId, AtCycles, AtVersion, AtSharedSecret: {readable, writable} = 2'b10;
      AtCommand, AtDmaAddress, AtDmaCopy, AtDmaStart, AtCoins: {readable, writable} = 2'b01;
      AtStatus, AtControl, AtPeerKey, AtCiphertext: {readable, writable} = 2'b11;
      AtProgram: {readable, writable} = {1'b0, !locked_i};
      AtKeyPublic, AtKeyHash: {readable, writable} = {1'b1, !sealed};
      AtKeyS, AtKeyZ: {readable, writable} = {!locked_i, !sealed};
      default: {readable, writable} = 2'b00;
    endcase
  end

  assign allowed = access_i.write ? writable && (in_memory || access_i.strobes == 4'hf) : readable;
  assign permitted_o = access_i.valid && allowed && !(in_window && busy_i);

  always_comb begin
    refusal_o = ErrorNone;
    if (!access_i.valid || (access_i.write && access_i.strobes == 0)) refusal_o = ErrorNone;
    else if (target_i == AtNothing) refusal_o = ErrorAddress;
    else if (!allowed) refusal_o = ErrorDenied;
    else if (in_window && busy_i) refusal_o = ErrorBusy;
    else if (target_i == AtCommand && command.operation != OperationWipe) begin
      if (!known_operation) refusal_o = ErrorCommand;
      else if (!known_level) refusal_o = ErrorLevel;
      else if (busy_i || moving_i) refusal_o = ErrorBusy;
    end else if (target_i == AtDmaAddress || target_i == AtDmaCopy) begin
      if (access_i.data[1:0] != 0) refusal_o = ErrorTransfer;
    end else if (target_i == AtDmaStart) begin
      if (!sound_transfer) refusal_o = ErrorTransfer;
      else if (!dma_room_i) refusal_o = ErrorBusy;
    end
  end

endmodule
