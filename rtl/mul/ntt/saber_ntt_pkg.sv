// Arithmetic mod the Solinas prime 2^25 - 2^12 + 1. Values are signed and only partly reduced; the
// bounds below are worked out at elaboration, and give every register its width.
package saber_ntt_pkg;

  localparam longint Prime = 2 ** 25 - 2 ** 12 + 1;

  // A multiplier's operand is cut here, so that each half fits one DSP beside its factor.
  localparam int Split = 13;

  typedef logic signed [24:0] constant_t;  // within Prime / 2
  typedef logic signed [25:0] residue_t;  // within ResidueBound

  localparam longint ResidueBound = 2 ** 24 + 2 ** 17;

  // What passes through the pipeline in 128 cycles.
  typedef enum logic [1:0] {
    Secret,
    Public,
    Sum
  } kind_e;

  typedef struct packed {
    kind_e           kind;
    saber_pkg::tag_t tag;
  } frame_t;

  // Takes the nearest multiple of 2^25 from a value of up to 48 bits, and puts back as many times
  // 2^12 - 1. Bit 24 enters the two adders as their carry.
  function automatic longint fold(longint value);
    longint   high = value >>> 24;
    residue_t less = 26'((27'(signed'({value[24:0], 1'b0})) - 27'(high)) >> 1);
    return (64'(signed'({less[25:12], 1'b1})) + high) >>> 1 << 12 | 64'(less[11:0]);
  endfunction

  function automatic logic [6:0] reversed(logic [6:0] index);
    for (int i = 0; i < 7; i++) reversed[i] = index[6-i];
  endfunction

  // Bounds

  function automatic int width(longint bound);
    width = 1;  // by a loop, since a tool's $clog2 may stop at 32 bits
    for (longint rest = bound; rest != 0; rest >>= 1) width++;
  endfunction

  function automatic longint fold_bound(longint bound);
    return 2 ** 24 + ((bound >> 25) + 1) * (2 ** 12 - 1);
  endfunction

  // Of low * factor + high * shifted factor, before its fold
  function automatic longint sum_bound(longint value, longint factor, longint shifted);
    return (factor << Split) + ((value >> Split) + 1) * shifted;
  endfunction

  function automatic longint stage_bound(int stages);
    stage_bound = ResidueBound;
    for (int i = 0; i < stages; i++) begin
      stage_bound += fold_bound(sum_bound(stage_bound, Prime / 2, Prime / 2));
    end
  endfunction

  // Constants

  function automatic longint power(longint base, longint exponent);
    power = 1;
    for (int i = 24; i >= 0; i--) begin
      power = power * power % Prime;
      if (exponent[i]) power = power * base % Prime;
    end
  endfunction

  function automatic constant_t centred(longint value);
    return constant_t'((value + Prime / 2) % Prime - Prime / 2);
  endfunction

  // 3 is no square, so Root has order 1,024, and Psi 512.
  localparam longint Root = power(3, (Prime - 1) / 1024);
  localparam longint Psi = power(Root, 2);

  // The square root of -Psi / 256
  localparam longint Scale = power(Root, 257) * power(16, Prime - 2) % Prime;

endpackage
