`default_nettype none

// Checks a block with credit ports. The pins have the block's names, so `.*` joins them.
// Channel p*Vcs + v is virtual channel v of port p.
module weft_check_credit_block #(
  parameter int Ports        = 2,
  parameter int Vcs          = 1,
  parameter int Depth        = 1,
  parameter int RouteWidth   = 1,
  parameter int PacketCycles = 1,  // these four are weft_check_delivery's
  parameter int StallCycles  = 1,
  parameter int MaxLatency   = 1,
  parameter int MaxAhead     = 0,
  // Derived:
  parameter int Channels     = Ports * Vcs,
  parameter int IndexWidth   = $clog2(Channels),
  parameter int VcWidth      = Vcs > 1 ? $clog2(Vcs) : 1,
  parameter int UserWidth    = IndexWidth + 2
) (
  input  logic                        clk_i,
  input  logic                        rst_ni,

  input  logic [           Ports-1:0] valid_i, last_i, data_i,
  input  logic [   Ports*VcWidth-1:0] vc_i,
  input  logic [Ports*RouteWidth-1:0] route_i,
  output logic [ Ports*UserWidth-1:0] user_i,
  input  logic [        Channels-1:0] credit_o,
  input  logic [Ports*IndexWidth-1:0] target_i,  // the channel that each flit must leave by

  input  logic [           Ports-1:0] valid_o, last_o, data_o,
  input  logic [   Ports*VcWidth-1:0] vc_o,
  input  logic [Ports*RouteWidth-1:0] route_o,
  input  logic [ Ports*UserWidth-1:0] user_o,
  input  logic [        Channels-1:0] credit_i
);
  localparam int FlitWidth = RouteWidth + 2;
  localparam int CountWidth = $clog2(Depth + 1);

  logic [Channels*FlitWidth-1:0] expected, flit;
  logic [Channels*IndexWidth-1:0] target, owner;
  logic [Channels*UserWidth-1:0] user_in, user_out;
  logic [Channels-1:0] enters, may_enter, holds, drains;  // by input
  logic [Channels-1:0] leaves, may_leave, stalls, is_owned, may_continue;  // by output

  for (genvar p = 0; p < Ports; p++) begin : gen_port
    logic [VcWidth-1:0] vc;
    logic [Vcs*UserWidth-1:0] users;

    assign vc = vc_i[p*VcWidth+:VcWidth];
    assign users = user_in[p*Vcs*UserWidth+:Vcs*UserWidth];
    assign user_i[p*UserWidth+:UserWidth] = users[vc*UserWidth+:UserWidth];
    assign enters[p*Vcs+:Vcs] = Vcs'(valid_i[p]) << vc;
    assign leaves[p*Vcs+:Vcs] = Vcs'(valid_o[p]) << vc_o[p*VcWidth+:VcWidth];
    assign target[p*Vcs*IndexWidth+:Vcs*IndexWidth] = {Vcs{target_i[p*IndexWidth+:IndexWidth]}};
    assign user_out[p*Vcs*UserWidth+:Vcs*UserWidth] = {Vcs{user_o[p*UserWidth+:UserWidth]}};
    assign expected[p*Vcs*FlitWidth+:Vcs*FlitWidth] =
        {Vcs{route_i[p*RouteWidth+:RouteWidth], data_i[p], last_i[p]}};
    assign flit[p*Vcs*FlitWidth+:Vcs*FlitWidth] =
        {Vcs{route_o[p*RouteWidth+:RouteWidth], data_o[p], last_o[p]}};

    always_comb assume (32'(vc) < Vcs);
  end

  for (genvar c = 0; c < Channels; c++) begin : gen_channel
    logic [CountWidth-1:0] buffered, unanswered;

    weft_check_slots #(.Slots(Depth), .SolverFills(1'b1)) u_in (
      .fills_i(enters[c]), .frees_i(credit_o[c]), .used_o(buffered), .*
    );
    weft_check_slots #(.Slots(Depth), .SolverFrees(1'b1)) u_out (
      .fills_i(leaves[c]), .frees_i(credit_i[c]), .used_o(unanswered), .*
    );

    assign holds[c] = buffered != '0;
    assign may_enter[c] = buffered != CountWidth'(Depth);
    assign may_leave[c] = unanswered != CountWidth'(Depth);
    assign stalls[c] = (leaves[c] || unanswered != '0) && !credit_i[c];
    assign may_continue[c] = is_owned[c] && may_leave[c] && holds[owner[c*IndexWidth+:IndexWidth]];
  end

  weft_check_delivery #(
    .Channels(Channels), .RouteWidth(RouteWidth), .MaxAhead(MaxAhead),
    .PacketCycles(PacketCycles), .StallCycles(StallCycles), .MaxLatency(MaxLatency)
  ) u_delivery (
    .may_enter_i(may_enter),
    .enters_i(enters),
    .target_i(target),
    .expected_i(expected),
    .user_o(user_in),
    .stalls_i(stalls),
    .leaves_i(leaves),
    .flit_i(flit),
    .user_i(user_out),
    .drains_o(drains),
    .is_owned_o(is_owned),
    .owner_o(owner),
    .*
  );

  // With a flit inside, only a full sink or a source that has paused in a packet excuses an idle
  // cycle. So the block neither deadlocks nor mislays a credit that it is given.
  logic must_send;
  assign must_send = may_continue != '0 || (is_owned == '0 && holds != '0 && may_leave == '1);

  always_comb begin
    if (rst_ni) begin
      credits_conserved: assert (credit_o == drains);
      if (must_send) never_idle: assert (valid_o != '0);
    end
  end
endmodule

`default_nettype wire
