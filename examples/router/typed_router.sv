// An example to verify: a mesh router for flits of any struct type with x, y and last.
// It routes in x and then in y. A packet keeps to its virtual channel (VC), and the VCs of a port
// share its flit. The ports are local, east (+x), west, north (+y) and south, and none leads back to
// itself. `flow` is ready, or with Credits a pulse for each slot freed. Valid waits for it.
module typed_router #(
  parameter type flit_t  = logic,
  parameter type place_t = logic,
  parameter int  Vcs     = 2,
  parameter int  Depth   = 4,
  parameter bit  Credits = 1'b0
) (
  input  logic           clk_i,
  input  logic           rst_ni,
  input  place_t         x_i,
  input  place_t         y_i,

  input  logic [Vcs-1:0] valid_i[5],
  output logic [Vcs-1:0] flow_o [5],
  input  flit_t          flit_i [5],

  output logic [Vcs-1:0] valid_o[5],
  input  logic [Vcs-1:0] flow_i [5],
  output flit_t          flit_o [5]
);
  localparam int Lanes = 5 * Vcs;  // lane l is VC l % Vcs of input l / Vcs

  flit_t head[Lanes];
  logic [4:0] wants[Lanes];
  logic [Lanes-1:0] grant[5];

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    flit_t slots_q[Depth];
    int read_q, count_q;
    logic push, pop, popped_q;

    assign push = valid_i[l/Vcs][l%Vcs] && count_q < Depth;
    assign pop = grant[0][l] || grant[1][l] || grant[2][l] || grant[3][l] || grant[4][l];
    assign flow_o[l/Vcs][l%Vcs] = Credits ? popped_q : count_q < Depth;
    assign head[l] = slots_q[read_q];

    always_comb begin
      if (count_q == 0) wants[l] = '0;
      else if (head[l].x != x_i) wants[l] = head[l].x > x_i ? 5'b00010 : 5'b00100;
      else if (head[l].y != y_i) wants[l] = head[l].y > y_i ? 5'b01000 : 5'b10000;
      else wants[l] = 5'b00001;
    end

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        {read_q, count_q, popped_q} <= '0;
      end else begin
        if (push) slots_q[(read_q+count_q)%Depth] <= flit_i[l/Vcs];
        if (pop) read_q <= (read_q + 1) % Depth;
        count_q  <= count_q + int'(push) - int'(pop);
        popped_q <= pop;
      end
    end
  end

  for (genvar o = 0; o < 5; o++) begin : gen_output
    int credits_q[Vcs];
    int owner_q[Vcs];  // the lane that had each VC last
    int turn_q, winner;
    logic [Vcs-1:0] locked_q;

    // Each VC goes to the first lane after its last owner, and the VCs with room take turns.
    always_comb begin
      winner = -1;
      for (int turn = turn_q + Vcs; turn > turn_q; turn--) begin
        for (int step = 5; step > 0; step--) begin
          automatic int lane = (owner_q[turn%Vcs] + step * Vcs) % Lanes;
          if (wants[lane][o] && lane / Vcs != o && (!locked_q[turn%Vcs] || step == 5) &&
              (Credits ? credits_q[turn%Vcs] > 0 : flow_i[o][turn%Vcs])) begin
            winner = lane;
          end
        end
      end
    end

    assign grant[o]   = winner < 0 ? '0 : Lanes'(1) << winner;
    assign valid_o[o] = winner < 0 ? '0 : Vcs'(1) << winner % Vcs;
    assign flit_o[o]  = head[winner<0?0 : winner];

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        {turn_q, locked_q} <= '0;
        for (int vc = 0; vc < Vcs; vc++) {credits_q[vc], owner_q[vc]} <= {Depth, vc};
      end else begin
        for (int vc = 0; vc < Vcs; vc++) begin
          credits_q[vc] <= credits_q[vc] + int'(flow_i[o][vc]) - int'(valid_o[o][vc]);
          if (valid_o[o][vc]) {turn_q, owner_q[vc], locked_q[vc]} <= {vc, winner, !flit_o[o].last};
        end
      end
    end
  end
endmodule
