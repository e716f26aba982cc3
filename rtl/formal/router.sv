`default_nettype none

// One rule sends address p to port p, on the VC that the top bit of the flow hash picks.
module weft_router_proof #(
  parameter int Ports        = 2,
  parameter int Vcs          = 1,  // 1 or 2
  parameter int Depth        = 1,
  parameter int PacketCycles = 1,
  parameter int StallCycles  = 1,
  parameter int MaxLatency   = 8,
  parameter int MaxAhead     = 0,
  parameter int PortWidth    = $clog2(Ports)  // derived
) (
  input logic                       clk_i,
  input logic [          Ports-1:0] valid_i, vc_i, last_i, data_i, hash_i,
  input logic [Ports*PortWidth-1:0] address_i,
  input logic [      Ports*Vcs-1:0] credit_i
);
  localparam int RouteWidth = PortWidth + 6;
  localparam int IndexWidth = $clog2(Ports * Vcs);
  localparam int UserWidth = IndexWidth + 2;
  localparam logic [2:0] AnyVc = 0;

  logic rst_ni;
  logic [Ports-1:0] valid_o, vc_o, last_o, data_o;
  logic [Ports*Vcs-1:0] credit_o;
  logic [Ports*RouteWidth-1:0] route_i, route_o;
  logic [Ports*UserWidth-1:0] user_i, user_o;
  logic [Ports*IndexWidth-1:0] target_i;
  logic [Ports*(PortWidth+3)-1:0] entries_i;

  for (genvar p = 0; p < Ports; p++) begin : gen_port
    logic [PortWidth-1:0] address;

    assign address = address_i[p*PortWidth+:PortWidth];
    assign route_i[p*RouteWidth+:RouteWidth] = {address, hash_i[p], 5'd0};
    assign entries_i[p*(PortWidth+3)+:PortWidth+3] = {AnyVc, PortWidth'(p)};
    assign target_i[p*IndexWidth+:IndexWidth] = IndexWidth'({address, hash_i[p]} >> (2 - Vcs));

    always_comb assume (32'(address) < Ports);
  end

  weft_any_reset u_reset (.clk_i, .rst_no(rst_ni));
  weft_router #(
    .DataWidth(1), .RouteWidth(RouteWidth), .UserWidth(UserWidth),
    .Ports(Ports), .Vcs(Vcs), .Depth(Depth), .Rules(1), .Entries(Ports)
  ) u_block (
    .rules_i({5'd0, {PortWidth{1'b1}}, {4 * PortWidth{1'b0}}}), .descending_i(Ports'(0)), .*
  );
  weft_check_credit_block #(
    .Ports(Ports), .Vcs(Vcs), .Depth(Depth), .RouteWidth(RouteWidth), .MaxAhead(MaxAhead),
    .PacketCycles(PacketCycles), .StallCycles(StallCycles), .MaxLatency(MaxLatency)
  ) u_check (.*);
endmodule

`default_nettype wire
