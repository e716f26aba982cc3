`default_nettype none

// What every block owes the packets that cross it, whatever its flow control. A channel is a stream
// port, or one virtual channel of a credit port. Each flit carries {source, marks} as its user.
//
// The tracked flit must leave within MaxLatency cycles, so long as every source ends its packet
// within PacketCycles chances to send after the first flit, and no sink stalls for more than
// StallCycles in a row.
module weft_check_delivery #(
  parameter int Channels     = 1,
  parameter int DataWidth    = 1,
  parameter int RouteWidth   = 1,
  parameter int PacketCycles = 1,
  parameter int StallCycles  = 1,
  parameter int MaxLatency   = 1,  // 0 for no limit
  parameter int MaxAhead     = 0,  // weft_check_tracked_flit's
  // Derived:
  parameter int IndexWidth   = Channels > 1 ? $clog2(Channels) : 1,
  parameter int UserWidth    = IndexWidth + 2,
  parameter int FlitWidth    = RouteWidth + DataWidth + 1  // {route, data, last}
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,

  input  logic [           Channels-1:0] may_enter_i,
  input  logic [           Channels-1:0] enters_i,
  input  logic [Channels*IndexWidth-1:0] target_i,    // the output that it must leave by
  input  logic [ Channels*FlitWidth-1:0] expected_i,  // and what it must look like there
  output logic [ Channels*UserWidth-1:0] user_o,

  input  logic [           Channels-1:0] stalls_i,
  input  logic [           Channels-1:0] leaves_i,
  input  logic [ Channels*FlitWidth-1:0] flit_i,
  input  logic [ Channels*UserWidth-1:0] user_i,

  output logic [           Channels-1:0] drains_o,    // by input: one of its flits leaves
  output logic [           Channels-1:0] is_owned_o,  // by output: a packet is under way
  output logic [Channels*IndexWidth-1:0] owner_o      // and from which input
);
  logic [Channels-1:0] is_sending, source_is_late, sink_is_late;
  logic [2*Channels-1:0] marks_in, marks_out;
  logic [Channels*IndexWidth-1:0] source;
  logic is_inside;

  for (genvar c = 0; c < Channels; c++) begin : gen_channel
    assign user_o[c*UserWidth+:UserWidth] = {IndexWidth'(c), marks_in[2*c+:2]};
    assign {source[c*IndexWidth+:IndexWidth], marks_out[2*c+:2]} = user_i[c*UserWidth+:UserWidth];

    // With one channel there is nothing to route, and nothing to interleave.
    if (Channels > 1) begin : gen_packets
      logic [IndexWidth-1:0] unused_target;

      weft_check_packets #(.Width(IndexWidth), .SolverSends(1'b1)) u_in (
        .moves_i(enters_i[c]),
        .last_i(expected_i[c*FlitWidth]),
        .tag_i(target_i[c*IndexWidth+:IndexWidth]),
        .is_open_o(is_sending[c]),
        .tag_o(unused_target),
        .*
      );
      weft_check_packets #(.Width(IndexWidth)) u_out (
        .moves_i(leaves_i[c]),
        .last_i(flit_i[c*FlitWidth]),
        .tag_i(source[c*IndexWidth+:IndexWidth]),
        .is_open_o(is_owned_o[c]),
        .tag_o(owner_o[c*IndexWidth+:IndexWidth]),
        .*
      );
    end else begin : gen_flits
      assign {is_sending, is_owned_o, owner_o} = '0;
    end

    weft_timer #(.Cycles(PacketCycles)) u_source (
      .runs_i(is_sending[c]), .counts_i(may_enter_i[c]), .expired_o(source_is_late[c]), .*
    );
    weft_timer #(.Cycles(StallCycles)) u_sink (
      .runs_i(stalls_i[c]), .counts_i(1'b1), .expired_o(sink_is_late[c]), .*
    );
  end

  always_comb begin
    drains_o = '0;
    for (int c = 0; c < Channels; c++) begin
      drains_o = drains_o | Channels'(leaves_i[c]) << source[c*IndexWidth+:IndexWidth];
    end
  end

  weft_check_tracked_flit #(
    .Channels(Channels), .Width(FlitWidth), .MaxAhead(MaxAhead)
  ) u_tracked (
    .marks_o(marks_in), .marks_i(marks_out), .source_i(source), .is_inside_o(is_inside), .*
  );
  if (MaxLatency > 0) begin : gen_wait
    weft_check_wait #(.MaxCycles(MaxLatency)) u_wait (
      .waits_i(is_inside), .counts_i(1'b1), .is_late_i({source_is_late, sink_is_late} != '0), .*
    );
  end
endmodule

`default_nettype wire
