// A wrapper for type parameters. Verilator's -G sets only values, so this module gives the router
// its types, passes on the parameters that are worth varying, and is the top that Weft is given.
module mesh_router #(
  parameter int Vcs     = 2,
  parameter bit Credits = 1'b0,

  localparam type place_t = logic [2:0],
  localparam type flit_t = struct packed {
    logic        last;     // bit 38
    place_t      y;        // bits 37:35
    place_t      x;        // bits 34:32
    logic [31:0] payload;
  }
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
  typed_router #(
    .flit_t (flit_t),
    .place_t(place_t),
    .Vcs    (Vcs),
    .Credits(Credits)
  ) u_router (.*);
endmodule
