`default_nettype none
// verilator lint_off DECLFILENAME

// A valid/ready link with pipeline stages. Each stage holds two flits, which is what lets it
// register ready as well as valid and still run at full rate.
// Timing:     a flit takes Stages cycles to cross, and one can cross every cycle. Every output is a
//             function of registers, except that a link of 0 stages is a wire.
// Assumes:    AXI4-Stream's handshake.
// Guarantees: AXI4-Stream's handshake. Flits leave unchanged and in order. The other output pins
//             are meaningful only with valid_o.
module weft_link #(
  parameter int DataWidth  = 32,
  parameter int RouteWidth = 8,
  parameter int UserWidth  = 64,
  parameter int Stages     = 1    // >= 0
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
  input  logic                  ready_i,
  output logic [ DataWidth-1:0] data_o,
  output logic                  last_o,
  output logic [RouteWidth-1:0] route_o,
  output logic [ UserWidth-1:0] user_o
);
  if (Stages < 0) begin : gen_bad_stages
    error_stages_must_not_be_negative u_error ();  // no such module, so every tool stops here
  end

  localparam int FlitWidth = RouteWidth + 1 + UserWidth + DataWidth;

  // Index s is the stream into stage s.
  logic [(Stages+1)*FlitWidth-1:0] flit;
  logic [Stages:0] valid, ready;

  assign valid[0] = valid_i;
  assign ready_o = ready[0];
  assign flit[0+:FlitWidth] = {route_i, last_i, user_i, data_i};

  for (genvar s = 0; s < Stages; s++) begin : gen_stage
    weft_fifo #(
      .Width(FlitWidth),
      .Depth(2)
    ) u_fifo (
      .clk_i,
      .rst_ni,
      .valid_i(valid[s]),
      .ready_o(ready[s]),
      .data_i (flit[s*FlitWidth+:FlitWidth]),
      .valid_o(valid[s+1]),
      .ready_i(ready[s+1]),
      .data_o (flit[(s+1)*FlitWidth+:FlitWidth])
    );
  end

  if (Stages == 0) begin : gen_wire
    logic unused_clock_and_reset;
    assign unused_clock_and_reset = clk_i ^ rst_ni;
  end

  assign valid_o = valid[Stages];
  assign ready[Stages] = ready_i;
  assign {route_o, last_o, user_o, data_o} = flit[Stages*FlitWidth+:FlitWidth];
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
