`default_nettype none
// verilator lint_off DECLFILENAME

// The buffers, allocators and crossbar of a wormhole router with virtual channels (VCs) and
// credits. Each flit comes with the output and the VC that it is for. Port p of a flattened pin is
// pin[p*Width +: Width], and credit bit p*Vcs + v is for its VC v.
//
// In each cycle every input picks one of its VCs that could send, and every output picks one of the
// inputs that then ask for it. Both go round-robin, and move on only when a packet ends. A packet
// takes its output VC with its first flit, and frees it with its last. An output's VCs share its
// priority, which alone could starve one of them. So packets left waiting for a VC as it is freed
// are owed a turn, and until each has had it, no other takes the VC or comes to be owed.
// Timing:     every output is a function of registers. A hop takes one cycle, with no idle cycle
//             between packets. A credit is sent as a flit leaves, and can be used the cycle after
//             it arrives, so full rate needs a Depth of 2, and 2 more for each stage of a link.
// Assumes:    a flit is sent only with a credit, of which each VC starts with Depth; all flits of a
//             packet are for the same output and VC; packets do not interleave within a VC.
// Guarantees: the same of its outputs. The packets of an input VC leave in order. The other pins of
//             an output are meaningful only with valid_o. While a packet is first in its input VC,
//             no other input VC sends more than two packets to its output VC.
module weft_vc_crossbar #(
  parameter int DataWidth  = 32,
  parameter int RouteWidth = 12,
  parameter int UserWidth  = 64,
  parameter int Ports      = 5,   // 2 to 64
  parameter int Vcs        = 2,   // 1 to 16
  parameter int Depth      = 4,   // flits in each VC
  // Derived:
  parameter int PortWidth  = $clog2(Ports),
  parameter int VcWidth    = Vcs > 1 ? $clog2(Vcs) : 1
) (
  input  logic                        clk_i,
  input  logic                        rst_ni,

  input  logic [ Ports*PortWidth-1:0] to_port_i,
  input  logic [   Ports*VcWidth-1:0] to_vc_i,

  input  logic [           Ports-1:0] valid_i,
  input  logic [   Ports*VcWidth-1:0] vc_i,
  output logic [       Ports*Vcs-1:0] credit_o,
  input  logic [ Ports*DataWidth-1:0] data_i,
  input  logic [           Ports-1:0] last_i,
  input  logic [Ports*RouteWidth-1:0] route_i,
  input  logic [ Ports*UserWidth-1:0] user_i,

  output logic [           Ports-1:0] valid_o,
  output logic [   Ports*VcWidth-1:0] vc_o,
  input  logic [       Ports*Vcs-1:0] credit_i,
  output logic [ Ports*DataWidth-1:0] data_o,
  output logic [           Ports-1:0] last_o,
  output logic [Ports*RouteWidth-1:0] route_o,
  output logic [ Ports*UserWidth-1:0] user_o
);
  localparam int FlitWidth = VcWidth + 1 + RouteWidth + UserWidth + DataWidth;
  localparam int IndexWidth = $clog2(Ports * Vcs);

  logic [Ports*Vcs-1:0] has_credit, locked, freed, promised, wanted, contested;  // by output VC
  // By input VC: whether it has a flit and no other is owed before it, and for which output VC.
  logic [Ports*Vcs-1:0] in_round;
  (* mem2reg *) logic [IndexWidth-1:0] target[Ports*Vcs];
  // By input: the flit that it bids, as {output VC, last, route, user, data}, and for where.
  (* mem2reg *) logic [FlitWidth-1:0] bid_flit[Ports];
  (* mem2reg *) logic [PortWidth-1:0] bid_port[Ports];
  logic [Ports-1:0] bids;
  (* mem2reg *) logic [PortWidth-1:0] winner[Ports];  // by output

  always_comb begin
    wanted = '0;
    contested = '0;
    for (int c = 0; c < Ports * Vcs; c++) begin
      contested |= wanted & ((Ports * Vcs)'(in_round[c]) << target[c]);
      wanted |= (Ports * Vcs)'(in_round[c]) << target[c];
    end
  end

  for (genvar i = 0; i < Ports; i++) begin : gen_input
    logic [VcWidth-1:0] chosen;
    (* mem2reg *) logic [PortWidth+FlitWidth-1:0] head[Vcs];
    logic [Vcs-1:0] could_send;
    logic sends, ends;

    for (genvar v = 0; v < Vcs; v++) begin : gen_vc
      logic push, has_room, head_valid, holding_q, owed_q;
      logic [PortWidth-1:0] port;
      logic [VcWidth-1:0] vc;
      logic [IndexWidth-1:0] to;

      assign push = valid_i[i] && vc_i[i*VcWidth+:VcWidth] == VcWidth'(v);
      weft_fifo #(
        .Width(PortWidth + FlitWidth),
        .Depth(Depth)
      ) u_fifo (
        .clk_i,
        .rst_ni,
        .valid_i(push),
        .ready_o(has_room),
        .data_i({
          to_port_i[i*PortWidth+:PortWidth],
          to_vc_i[i*VcWidth+:VcWidth],
          last_i[i],
          route_i[i*RouteWidth+:RouteWidth],
          user_i[i*UserWidth+:UserWidth],
          data_i[i*DataWidth+:DataWidth]
        }),
        .valid_o(head_valid),
        .ready_i(credit_o[i*Vcs+v]),
        .data_o(head[v])
      );

      assign {port, vc} = head[v][FlitWidth-VcWidth+:PortWidth+VcWidth];
      assign to = IndexWidth'(32'(port) * Vcs + 32'(vc));
      assign target[i*Vcs+v] = to;
      assign in_round[i*Vcs+v] = head_valid && (owed_q || !promised[to]);
      assign could_send[v] = in_round[i*Vcs+v] && has_credit[to] && (holding_q || !locked[to]);
      assign credit_o[i*Vcs+v] = sends && chosen == VcWidth'(v);

      always_ff @(posedge clk_i) begin
        if (!rst_ni) holding_q <= 1'b0;
        else if (credit_o[i*Vcs+v]) holding_q <= !ends;
      end

      always_ff @(posedge clk_i) begin
        if (!rst_ni) owed_q <= 1'b0;
        else if (in_round[i*Vcs+v] && freed[to]) owed_q <= !credit_o[i*Vcs+v];
      end
`ifndef SYNTHESIS
      always @(posedge clk_i) if (rst_ni && push) assert (has_room);
`endif
`ifdef FORMAL
      // With this and its converse below, the proofs with two VCs finish.
      always_comb if (rst_ni && Vcs > 1 && owed_q) assert (head_valid ? promised[to] : holding_q);
`endif
    end

    weft_round_robin #(.Inputs(Vcs)) u_pick (
      .clk_i,
      .rst_ni,
      .request_i(could_send),
      .index_o(chosen),
      .advance_i(sends && ends)
    );

    assign bids[i] = could_send != '0;
    assign {bid_port[i], bid_flit[i]} = head[chosen];
    assign sends = bids[i] && winner[bid_port[i]] == PortWidth'(i);
    assign ends = bid_flit[i][FlitWidth-VcWidth-1];
  end

  for (genvar o = 0; o < Ports; o++) begin : gen_output
    logic [Ports-1:0] request;

    for (genvar i = 0; i < Ports; i++) begin : gen_request
      assign request[i] = bids[i] && bid_port[i] == PortWidth'(o);
    end

    weft_round_robin #(.Inputs(Ports)) u_pick (
      .clk_i,
      .rst_ni,
      .request_i(request),
      .index_o(winner[o]),
      .advance_i(valid_o[o] && last_o[o])
    );

    assign valid_o[o] = request != '0;
    assign {vc_o[o*VcWidth+:VcWidth], last_o[o], route_o[o*RouteWidth+:RouteWidth],
            user_o[o*UserWidth+:UserWidth], data_o[o*DataWidth+:DataWidth]} = bid_flit[winner[o]];

    for (genvar v = 0; v < Vcs; v++) begin : gen_vc
      logic sent, locked_q, promised_q;

      assign sent = valid_o[o] && vc_o[o*VcWidth+:VcWidth] == VcWidth'(v);
      assign locked[o*Vcs+v] = locked_q;
      assign promised[o*Vcs+v] = Vcs > 1 && promised_q;
      assign freed[o*Vcs+v] = sent && last_o[o];

      weft_credit_gate #(.Slots(Depth)) u_credits (
        .clk_i,
        .rst_ni,
        .valid_i(sent),
        .ready_o(has_credit[o*Vcs+v]),
        .credit_i(credit_i[o*Vcs+v])
      );

      always_ff @(posedge clk_i) begin
        if (!rst_ni) locked_q <= 1'b0;
        else if (sent) locked_q <= !last_o[o];
      end

      // A register, to keep the search of all inputs out of the path through the arbiters.
      always_ff @(posedge clk_i) begin
        if (!rst_ni) promised_q <= 1'b0;
        else if (freed[o*Vcs+v]) promised_q <= contested[o*Vcs+v];
      end
`ifdef FORMAL
      always_comb if (rst_ni && promised[o*Vcs+v]) assert (locked_q || wanted[o*Vcs+v]);
`endif
    end
  end
endmodule

// verilator lint_on DECLFILENAME
`default_nettype wire
