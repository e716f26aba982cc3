`default_nettype none
// verilator lint_off DECLFILENAME

// Hands a router's flits to a valid/ready sink, and keeps those that the sink is not ready for.
// Timing:     a flit falls through an empty buffer, so this adds no cycle. Its credit is sent in the
//             cycle in which the sink takes it. valid_o never depends on ready_i.
// Assumes:    flits come on VC 0, and only with one of Depth credits.
// Guarantees: AXI4-Stream's handshake. Flits leave unchanged and in order.
module weft_credit_to_stream #(
  parameter int DataWidth  = 32,
  parameter int RouteWidth = 12,
  parameter int UserWidth  = 64,
  parameter int Vcs        = 2,
  parameter int Depth      = 4,
  parameter int VcWidth    = Vcs > 1 ? $clog2(Vcs) : 1  // derived
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,

  input  logic                  valid_i,
  input  logic [   VcWidth-1:0] vc_i,
  output logic [       Vcs-1:0] credit_o,
  input  logic [ DataWidth-1:0] data_i,
  input  logic                  last_i,
  input  logic [RouteWidth-1:0] route_i,
  input  logic [ UserWidth-1:0] user_i,

  output logic                  valid_o,
  input  logic                  ready_i,
  output logic [ DataWidth-1:0] data_o,
  output logic                  last_o,
  output logic [RouteWidth-1:0] route_o,
  output logic [ UserWidth-1:0] user_o
);
  localparam int FlitWidth = 1 + RouteWidth + UserWidth + DataWidth;

  logic [FlitWidth-1:0] arriving, oldest;
  logic has_kept, has_room;

  weft_fifo #(
    .Width(FlitWidth),
    .Depth(Depth)
  ) u_fifo (
    .clk_i,
    .rst_ni,
    .valid_i(valid_i && (has_kept || !ready_i)),
    .ready_o(has_room),
    .data_i (arriving),
    .valid_o(has_kept),
    .ready_i,
    .data_o (oldest)
  );

  assign arriving = {last_i, route_i, user_i, data_i};
  assign valid_o = has_kept || valid_i;
  assign {last_o, route_o, user_o, data_o} = has_kept ? oldest : arriving;
  assign credit_o = Vcs'(valid_o && ready_i);

`ifndef SYNTHESIS
  always @(posedge clk_i) if (rst_ni && valid_i) assert (has_room && vc_i == '0);
`endif
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
