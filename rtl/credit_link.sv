`default_nettype none
// verilator lint_off DECLFILENAME

// A pipelined link between routers: flits go one way and credits the other, and neither can stall.
// Timing:     both take Stages cycles. Every output is a register.
// Guarantees: flits and credits leave as they came. The other output pins are meaningful only with
//             valid_o.
module weft_credit_link #(
  parameter int DataWidth  = 32,
  parameter int RouteWidth = 12,
  parameter int UserWidth  = 64,
  parameter int Vcs        = 2,
  parameter int Stages     = 1,   // >= 1; a link of none is a wire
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
  output logic [   VcWidth-1:0] vc_o,
  input  logic [       Vcs-1:0] credit_i,
  output logic [ DataWidth-1:0] data_o,
  output logic                  last_o,
  output logic [RouteWidth-1:0] route_o,
  output logic [ UserWidth-1:0] user_o
);
  localparam int FlitWidth = VcWidth + 1 + RouteWidth + UserWidth + DataWidth;

  (* mem2reg *) logic [FlitWidth-1:0] flit[Stages+1];
  (* mem2reg *) logic [Vcs:0] control[Stages+1];  // {valid, credits}

  assign flit[0] = {vc_i, last_i, route_i, user_i, data_i};
  assign control[0] = {valid_i, credit_i};

  for (genvar s = 0; s < Stages; s++) begin : gen_stage
    logic [FlitWidth-1:0] flit_q;
    logic [Vcs:0] control_q;

    always_ff @(posedge clk_i) begin
      flit_q <= flit[s];
      control_q <= rst_ni ? control[s] : '0;
    end
    assign flit[s+1] = flit_q;
    assign control[s+1] = control_q;
  end

  assign {vc_o, last_o, route_o, user_o, data_o} = flit[Stages];
  assign {valid_o, credit_o} = control[Stages];
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
