`default_nettype none
// verilator lint_off DECLFILENAME

// Lets a valid/ready source into a router, on VC 0.
// Timing:     ready_o comes from a register. The flit passes by wire, so this adds no cycle.
// Assumes:    the far buffer holds Depth flits.
// Guarantees: a flit is sent only with a credit.
module weft_stream_to_credit #(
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
  output logic                  ready_o,
  input  logic [ DataWidth-1:0] data_i,
  input  logic                  last_i,
  input  logic [RouteWidth-1:0] route_i,
  input  logic [ UserWidth-1:0] user_i,

  output logic                  valid_o,
  output logic [   VcWidth-1:0] vc_o,
  input  logic [       Vcs-1:0] credit_i,
  output logic [ DataWidth-1:0] data_o,
  output logic                  last_o,
  output logic [RouteWidth-1:0] route_o,
  output logic [ UserWidth-1:0] user_o
);
  weft_credit_gate #(.Slots(Depth)) u_credits (
    .clk_i,
    .rst_ni,
    .valid_i,
    .ready_o,
    .credit_i(credit_i != '0)
  );

  assign valid_o = valid_i && ready_o;
  assign {vc_o, last_o, route_o, user_o, data_o} = {VcWidth'(0), last_i, route_i, user_i, data_i};
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
