// The named configurations. The build, the tests and the report all follow this table.
package saber_config_pkg;

  typedef logic [8*16-1:0] name_t;

  typedef struct packed {
    name_t multiplier;  // a case of saber_multiplier
    int    size;  // the multiplier's own parameter
    int    lanes;  // coefficients in a beat of each stream: 1, 2 or 4
    int    hash_buffers;  // 1: words enter and leave the sponge while it permutes
    int    feeds;  // 2: secrets arrive beside public polynomials, which the multiplier must allow
  } config_t;

  function automatic config_t configuration(name_t name);
    case (name)
      "smop2": return '{multiplier: "smop", size: 2, lanes: 2, hash_buffers: 0, feeds: 1};
      "smop4": return '{multiplier: "smop", size: 4, lanes: 4, hash_buffers: 0, feeds: 1};
      "smop8": return '{multiplier: "smop", size: 8, lanes: 4, hash_buffers: 0, feeds: 1};
      "schoolbook": return '{multiplier: "schoolbook", size: 0, lanes: 2, hash_buffers: 0, feeds: 1};
      "tmvp": return '{multiplier: "tmvp", size: 0, lanes: 4, hash_buffers: 1, feeds: 2};
      "ntt": return '{multiplier: "ntt", size: 0, lanes: 4, hash_buffers: 0, feeds: 1};
      default: return '{multiplier: "unknown", size: 0, lanes: 4, hash_buffers: 0, feeds: 1};
    endcase
  endfunction

endpackage
