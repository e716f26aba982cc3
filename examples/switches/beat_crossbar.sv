// An example to verify: a 2x2 crossbar with a group of pins for each port, and no buffer.
// A beat crosses in the cycle that it is offered, and is a packet of its own. Inputs take turns.
module beat_crossbar #(
  parameter int Width = 8
) (
  input  logic             clock,
  input  logic             reset,

  input  logic             in0_valid,
  output logic             in0_ready,
  input  logic [Width-1:0] in0_data,
  input  logic             in0_sel,
  input  logic             in1_valid,
  output logic             in1_ready,
  input  logic [Width-1:0] in1_data,
  input  logic             in1_sel,

  output logic             out0_valid,
  input  logic             out0_ready,
  output logic [Width-1:0] out0_data,
  output logic             out1_valid,
  input  logic             out1_ready,
  output logic [Width-1:0] out1_data
);
  logic [1:0] valid, ready;  // by output
  logic [1:0] winner;  // the input that each output serves
  logic [1:0] first_q;  // the input that it would rather serve

  assign ready = {out1_ready, out0_ready};
  assign {out1_valid, out0_valid} = valid;

  for (genvar o = 0; o < 2; o++) begin : gen_output
    logic [1:0] request;
    assign request = {in1_valid && in1_sel == 1'(o), in0_valid && in0_sel == 1'(o)};
    assign valid[o] = request != '0;
    assign winner[o] = request[first_q[o]] ? first_q[o] : !first_q[o];

    // A winner that is stalled keeps its place, so that the output does not change.
    always_ff @(posedge clock) begin
      if (reset) first_q[o] <= 1'b0;
      else if (valid[o]) first_q[o] <= ready[o] ? !winner[o] : winner[o];
    end
  end

  assign out0_data = winner[0] ? in1_data : in0_data;
  assign out1_data = winner[1] ? in1_data : in0_data;
  assign in0_ready = ready[in0_sel] && !winner[in0_sel];
  assign in1_ready = ready[in1_sel] && winner[in1_sel];
endmodule
