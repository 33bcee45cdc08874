// The multiplier of a configuration. docs/coprocessor.md states the rules of this interface.
(* keep_hierarchy *)
module saber_multiplier
  import saber_pkg::*;
  import saber_config_pkg::*;
#(
    parameter  name_t   Config = "smop8",
    localparam config_t Chosen = configuration(Config),
    localparam int      Lanes  = Chosen.lanes
) (
    input  logic  clk_i,
    input  logic  zeroize_i,
    input  addr_t zeroize_addr_i,
    output logic  idle_o,

    input  logic                secret_valid_i,
    output logic                secret_ready_o,
    input  secret_t [Lanes-1:0] secret_i,
    input  logic    [      1:0] secret_index_i,

    input  logic               public_valid_i,
    output logic               public_ready_o,
    input  coeff_t [Lanes-1:0] public_i,
    input  tag_t               public_tag_i,

    output logic               result_valid_o,
    input  logic               result_ready_i,
    output coeff_t [Lanes-1:0] result_o
);

  case (Chosen.multiplier)
    "smop": begin : g_smop saber_smop #(.U(Chosen.size), .Lanes(Lanes)) u_multiplier (.*); end
    "schoolbook": begin : g_schoolbook saber_schoolbook u_multiplier (.*); end
    "tmvp": begin : g_tmvp saber_tmvp u_multiplier (.*); end
    "ntt": begin : g_ntt saber_ntt #(.Lanes(Lanes)) u_multiplier (.*); end
    default: begin : g_unknown $error("Config names no configuration of saber_config_pkg"); end
  endcase

endmodule
