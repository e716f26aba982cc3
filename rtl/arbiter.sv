`default_nettype none
// verilator lint_off DECLFILENAME

// Gives one output to one of two inputs, a packet at a time.
// Timing:     grant_o follows request_i in the same cycle.
// Assumes:    done_i is high only with a grant, as the packet's last flit leaves.
// Guarantees: at most one grant, and only to a requester. From its first grant until done_i, the
//             winner owns the output, even through cycles in which it has nothing to send.
//             Input 0 has priority after reset. With RoundRobin, priority passes to the other input
//             when a packet ends; without it, input 0 keeps it.
module weft_arbiter #(
  parameter bit RoundRobin = 1'b1
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic [1:0] request_i,
  output logic [1:0] grant_o,
  input  logic       done_i
);
  logic [1:0] owner_q;  // one-hot, or zero while the output is free
  logic priority_q;  // the input that wins a tie
  logic [1:0] winner;

  assign winner  = request_i == 2'b11 ? 2'b01 << priority_q : request_i;
  assign grant_o = owner_q != '0 ? owner_q & request_i : winner;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      owner_q    <= '0;
      priority_q <= 1'b0;
    end else if (done_i) begin
      owner_q    <= '0;
      priority_q <= RoundRobin && grant_o[0];
    end else if (grant_o != '0) begin
      owner_q <= grant_o;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (rst_ni && done_i) assert (grant_o != '0);
`endif
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
