`default_nettype none
// verilator lint_off DECLFILENAME

// A self-routing 2x2 wormhole crossbar: a FIFO on each input and an arbiter on each output.
// The top bit of a flit's route picks its output. The route leaves shifted up by one, so every
// switch in a fabric is the same. Port p of a flattened pin is pin[p*Width +: Width].
// Timing:     every output is a function of registers. A hop takes one cycle. At Depth 2 or more,
//             each output moves a flit a cycle, with no idle cycle between packets.
// Assumes:    AXI4-Stream's handshake, and that all flits of a packet carry the same route.
// Guarantees: AXI4-Stream's handshake. Packets never interleave on an output, and those from one
//             input leave in order. The other pins of an output are meaningful only with valid_o.
module weft_switch2x2 #(
  parameter int DataWidth  = 32,
  parameter int RouteWidth = 8,
  parameter int UserWidth  = 64,
  parameter int Depth      = 4,    // flits in each input FIFO, >= 1
  parameter bit RoundRobin = 1'b1  // 0 gives input 0 fixed priority
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,

  input  logic [             1:0] valid_i,
  output logic [             1:0] ready_o,
  input  logic [ 2*DataWidth-1:0] data_i,
  input  logic [             1:0] last_i,
  input  logic [2*RouteWidth-1:0] route_i,
  input  logic [ 2*UserWidth-1:0] user_i,

  output logic [             1:0] valid_o,
  input  logic [             1:0] ready_i,
  output logic [ 2*DataWidth-1:0] data_o,
  output logic [             1:0] last_o,
  output logic [2*RouteWidth-1:0] route_o,
  output logic [ 2*UserWidth-1:0] user_o
);
  localparam int FlitWidth = RouteWidth + 1 + UserWidth + DataWidth;

  logic [2*FlitWidth-1:0] head;  // each is {route, last, user, data}
  logic [1:0] head_valid, head_output, pop;
  logic [3:0] grant;  // bit 2*o+i gives output o to input i

  for (genvar i = 0; i < 2; i++) begin : gen_input
    weft_fifo #(
      .Width(FlitWidth),
      .Depth(Depth)
    ) u_fifo (
      .clk_i,
      .rst_ni,
      .valid_i(valid_i[i]),
      .ready_o(ready_o[i]),
      .data_i({
        route_i[i*RouteWidth+:RouteWidth],
        last_i[i],
        user_i[i*UserWidth+:UserWidth],
        data_i[i*DataWidth+:DataWidth]
      }),
      .valid_o(head_valid[i]),
      .ready_i(pop[i]),
      .data_o(head[i*FlitWidth+:FlitWidth])
    );
    assign head_output[i] = head[(i+1)*FlitWidth-1];
    assign pop[i] = (grant[i] && ready_i[0]) || (grant[2+i] && ready_i[1]);
  end

  for (genvar o = 0; o < 2; o++) begin : gen_output
    logic [RouteWidth-1:0] route;

    weft_arbiter #(
      .RoundRobin(RoundRobin)
    ) u_arbiter (
      .clk_i,
      .rst_ni,
      .request_i(head_valid & (o == 1 ? head_output : ~head_output)),
      .grant_o(grant[2*o+:2]),
      .done_i(valid_o[o] && ready_i[o] && last_o[o])
    );

    assign valid_o[o] = grant[2*o+:2] != '0;
    assign {route, last_o[o], user_o[o*UserWidth+:UserWidth], data_o[o*DataWidth+:DataWidth]} =
        grant[2*o+1] ? head[FlitWidth+:FlitWidth] : head[0+:FlitWidth];
    assign route_o[o*RouteWidth+:RouteWidth] = route << 1;
  end
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
