`default_nettype none
// verilator lint_off DECLFILENAME

// Counts the free slots of a far buffer.
// Timing:     ready_o comes from a register. A credit can be used the cycle after it arrives.
// Assumes:    credit_i is high once for each flit sent, in the same cycle or later.
// Guarantees: ready_o is low while Slots flits are unanswered.
module weft_credit_gate #(
  parameter int Slots = 4  // >= 1
) (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic valid_i,  // a flit is sent when valid_i && ready_o
  output logic ready_o,
  input  logic credit_i
);
  localparam int CountWidth = $clog2(Slots + 1);

  logic [CountWidth-1:0] free_q;
  logic sent;

  assign ready_o = free_q != '0;
  assign sent = valid_i && ready_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) free_q <= CountWidth'(Slots);
    else if (credit_i != sent) free_q <= credit_i ? free_q + 1'b1 : free_q - 1'b1;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (rst_ni && credit_i && !sent) assert (free_q != CountWidth'(Slots));
`endif
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
