// An example to verify: an AXI4-Stream switch, with each signal of all ports in one flat pin.
// Each input has a FIFO. Each output has a round-robin arbiter, which it holds for a whole packet.
// tdest is the output's number, and a packet for an output that does not exist is dropped.
module axis_switch #(
  parameter int Inputs    = 4,
  parameter int Outputs   = 4,
  parameter int DataWidth = 32,
  parameter int DestWidth = Outputs > 1 ? $clog2(Outputs) : 1,
  parameter int IdWidth   = 4,
  parameter int Depth     = 4
) (
  input  logic                           aclk,
  input  logic                           aresetn,

  input  logic [             Inputs-1:0] s_axis_tvalid,
  output logic [             Inputs-1:0] s_axis_tready,
  input  logic [   Inputs*DataWidth-1:0] s_axis_tdata,
  input  logic [ Inputs*DataWidth/8-1:0] s_axis_tkeep,
  input  logic [             Inputs-1:0] s_axis_tlast,
  input  logic [     Inputs*IdWidth-1:0] s_axis_tid,
  input  logic [   Inputs*DestWidth-1:0] s_axis_tdest,
  input  logic [             Inputs-1:0] s_axis_tuser,

  output logic [            Outputs-1:0] m_axis_tvalid,
  input  logic [            Outputs-1:0] m_axis_tready,
  output logic [  Outputs*DataWidth-1:0] m_axis_tdata,
  output logic [Outputs*DataWidth/8-1:0] m_axis_tkeep,
  output logic [            Outputs-1:0] m_axis_tlast,
  output logic [    Outputs*IdWidth-1:0] m_axis_tid,
  output logic [            Outputs-1:0] m_axis_tuser
);
  localparam int KeepWidth = DataWidth / 8;
  localparam int InputWidth = Inputs > 1 ? $clog2(Inputs) : 1;
  localparam int SlotWidth = Depth > 1 ? $clog2(Depth) : 1;
  localparam int CountWidth = $clog2(Depth + 1);

  typedef struct packed {
    logic [DataWidth-1:0] data;
    logic [KeepWidth-1:0] keep;
    logic                 last;
    logic [IdWidth-1:0]   id;
    logic [DestWidth-1:0] dest;
    logic                 user;
  } beat_t;

  beat_t head[Inputs];
  logic [Inputs-1:0] has_head;
  logic [Inputs-1:0] taken[Outputs];

  for (genvar i = 0; i < Inputs; i++) begin : gen_input
    beat_t slots_q[Depth];
    beat_t arriving;
    logic [SlotWidth-1:0] write_q, read_q;
    logic [CountWidth-1:0] count_q;
    logic full, push, pop;

    assign arriving = '{
            data: s_axis_tdata[i*DataWidth+:DataWidth],
            keep: s_axis_tkeep[i*KeepWidth+:KeepWidth],
            last: s_axis_tlast[i],
            id: s_axis_tid[i*IdWidth+:IdWidth],
            dest: s_axis_tdest[i*DestWidth+:DestWidth],
            user: s_axis_tuser[i]
        };
    assign full = count_q == CountWidth'(Depth);
    assign s_axis_tready[i] = !full;
    assign push = s_axis_tvalid[i] && !full;
    assign has_head[i] = count_q != '0;
    assign head[i] = slots_q[read_q];

    always_comb begin
      pop = has_head[i] && 32'(head[i].dest) >= Outputs;
      for (int o = 0; o < Outputs; o++) pop |= taken[o][i];
    end

    always_ff @(posedge aclk) begin
      if (push) slots_q[write_q] <= arriving;
      if (push) write_q <= write_q == SlotWidth'(Depth - 1) ? '0 : write_q + 1'b1;
      if (pop) read_q <= read_q == SlotWidth'(Depth - 1) ? '0 : read_q + 1'b1;
      count_q <= count_q + CountWidth'(push) - CountWidth'(pop);
      if (!aresetn) {write_q, read_q, count_q} <= '0;
    end

    assert property (@(posedge aclk) disable iff (!aresetn) pop |-> has_head[i])
    else $error("input %0d pops an empty FIFO", i);
  end

  for (genvar o = 0; o < Outputs; o++) begin : gen_output
    logic [Inputs-1:0] request;
    logic [InputWidth-1:0] owner_q, winner;
    logic locked_q, ends;
    beat_t leaving;

    for (genvar i = 0; i < Inputs; i++) begin : gen_request
      assign request[i] = has_head[i] && head[i].dest == DestWidth'(o);
    end

    // The first request after the last owner wins.
    always_comb begin
      winner = owner_q;
      for (int step = Inputs; step > 0; step--) begin
        if (!locked_q && request[(32'(owner_q)+step)%Inputs]) begin
          winner = InputWidth'((32'(owner_q) + step) % Inputs);
        end
      end
    end

    assign leaving = head[winner];
    assign m_axis_tvalid[o] = request[winner];
    assign m_axis_tdata[o*DataWidth+:DataWidth] = leaving.data;
    assign m_axis_tkeep[o*KeepWidth+:KeepWidth] = leaving.keep;
    assign m_axis_tlast[o] = leaving.last;
    assign m_axis_tid[o*IdWidth+:IdWidth] = leaving.id;
    assign m_axis_tuser[o] = leaving.user;
    assign taken[o] = Inputs'(m_axis_tvalid[o] && m_axis_tready[o]) << winner;
    assign ends = m_axis_tready[o] && leaving.last;

    always_ff @(posedge aclk) begin
      if (m_axis_tvalid[o]) {owner_q, locked_q} <= {winner, !ends};
      if (!aresetn) {owner_q, locked_q} <= '0;
    end

    logic unused;
    assign unused = ^leaving.dest;
  end
endmodule
