// A product of up to 51 bits by 51, in two rows of three tiles. A tile is the 26 by 17 unsigned bits of one DSP48E2.
module tile_multiplier #(
    parameter int WIDTH = 48
) (
    input  logic clock,
    input  logic [WIDTH-1:0] a,
    input  logic [WIDTH-1:0] b,
    output logic [2*WIDTH-1:0] product
);
    localparam int TALL = 26, WIDE = 17;

    for (genvar i = 0; i < 3; i++) begin : column
        localparam int BITS = i < 2 ? WIDE : WIDTH - 2 * WIDE;
        logic [TALL+BITS-1:0] low;
        logic [WIDTH-TALL+BITS-1:0] high;
        logic [WIDTH+BITS-1:0] sum;
        always_ff @(posedge clock) begin
            low  <= a[TALL-1:0] * b[i*WIDE+:BITS];
            high <= a[WIDTH-1:TALL] * b[i*WIDE+:BITS];
            sum  <= {high + (WIDTH - TALL + BITS)'(low[TALL+:BITS]), low[TALL-1:0]};
        end
    end

    always_ff @(posedge clock)
        product <= (2 * WIDTH)'(column[0].sum) + (2 * WIDTH)'({column[1].sum, WIDE'(0)})
            + {column[2].sum, (2 * WIDE)'(0)};
endmodule
