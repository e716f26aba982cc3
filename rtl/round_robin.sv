`default_nettype none
// verilator lint_off DECLFILENAME

// Picks one of several requesters.
// Timing:     index_o follows request_i in the same cycle.
// Guarantees: index_o is the first requester at or after the one with priority, going round, and 0
//             if there is none. Requester 0 has priority after reset. advance_i passes priority to
//             the one after index_o.
module weft_round_robin #(
  parameter int Inputs     = 2,
  parameter int IndexWidth = Inputs > 1 ? $clog2(Inputs) : 1  // derived
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  input  logic [    Inputs-1:0] request_i,
  output logic [IndexWidth-1:0] index_o,
  input  logic                  advance_i
);
  logic [IndexWidth-1:0] priority_q;
  logic [Inputs-1:0] from_priority, candidates;

  assign from_priority = request_i & ({Inputs{1'b1}} << priority_q);
  assign candidates = from_priority != '0 ? from_priority : request_i;

  always_comb begin
    index_o = '0;
    for (int i = Inputs - 1; i >= 0; i--) if (candidates[i]) index_o = IndexWidth'(i);
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) priority_q <= '0;
    else if (advance_i) priority_q <= index_o + 1'b1;
  end
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
