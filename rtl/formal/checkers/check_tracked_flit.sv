`default_nettype none

// Marks any one flit as it enters, and any later one from the same input as its follower. A block
// does not read the marks, so what holds for these two holds for every flit. A flit that is lost
// shows as a follower out of order, or as a wait without end.
module weft_check_tracked_flit #(
  parameter int Channels   = 1,
  parameter int Width      = 1,  // of a flit, whose bit 0 is `last`
  parameter int MaxAhead   = 0,  // any one input's packets to its output while it is inside, or 0
  parameter int IndexWidth = Channels > 1 ? $clog2(Channels) : 1  // derived
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,

  input  logic [           Channels-1:0] enters_i,
  input  logic [Channels*IndexWidth-1:0] target_i,    // the output that it must leave by
  input  logic [     Channels*Width-1:0] expected_i,  // and what it must look like there
  output logic [         2*Channels-1:0] marks_o,     // {follower, tracked}, to travel with it

  input  logic [           Channels-1:0] leaves_i,
  input  logic [     Channels*Width-1:0] flit_i,
  input  logic [         2*Channels-1:0] marks_i,
  input  logic [Channels*IndexWidth-1:0] source_i,

  output logic                           is_inside_o
);
  logic [Channels-1:0] picked, tracked_leaves, follower_leaves;
  logic [IndexWidth-1:0] pick, source_q, target_q;
  logic [Width-1:0] expected_q;
  logic picks, has_entered_q;

  weft_any #(.Width(1 + IndexWidth)) u_pick (.value_o({picks, pick}));

  for (genvar c = 0; c < Channels; c++) begin : gen_channel
    assign picked[c] = picks && (has_entered_q ? source_q : pick) == IndexWidth'(c);
    assign marks_o[2*c+:2] = {picked[c] && has_entered_q, picked[c] && !has_entered_q};
    assign {follower_leaves[c], tracked_leaves[c]} = leaves_i[c] ? marks_i[2*c+:2] : '0;
  end

  always_ff @(posedge clk_i) begin
    if (tracked_leaves != '0) is_inside_o <= 1'b0;
    for (int c = 0; c < Channels; c++) begin
      if (enters_i[c] && marks_o[2*c]) begin
        {has_entered_q, is_inside_o} <= '1;
        source_q   <= IndexWidth'(c);
        target_q   <= target_i[c*IndexWidth+:IndexWidth];
        expected_q <= expected_i[c*Width+:Width];
      end
    end
    if (!rst_ni) {has_entered_q, is_inside_o} <= '0;
  end

  if (MaxAhead > 0) begin : gen_ahead
    logic [IndexWidth-1:0] any_rival, rival_q;
    logic rival_ends;

    weft_any #(.Width(IndexWidth)) u_rival (.value_o(any_rival));
    always_ff @(posedge clk_i) if (!rst_ni) rival_q <= any_rival;

    assign rival_ends = leaves_i[target_q] && flit_i[target_q*Width] &&
                        source_i[target_q*IndexWidth+:IndexWidth] == rival_q;
    weft_check_wait #(.MaxCycles(MaxAhead)) u_wait (
      .waits_i(is_inside_o), .counts_i(rival_ends), .is_late_i(1'b0), .*
    );
  end else begin : gen_any_ahead
    logic unused;

    assign unused = ^source_i;
  end

  always_comb begin
    if (rst_ni && tracked_leaves != '0) begin
      no_duplication: assert (is_inside_o);
      if (is_inside_o) begin
        if (Channels > 1) right_output: assert (tracked_leaves == Channels'(1) << target_q);
        unchanged: assert (flit_i[target_q*Width+:Width] == expected_q);
      end
    end
    if (rst_ni && follower_leaves != '0) begin
      in_order: assert (has_entered_q && !is_inside_o);
      follower_arrives: cover (1'b1);
    end
  end
endmodule

`default_nettype wire
