// A whole product from three of half the width, LEVELS times over. Each level adds three cycles.
module karatsuba_multiplier #(
    parameter int WIDTH = bls12_377::WORD_BITS,
    parameter int LEVELS = latency::KARATSUBA_LEVELS
) (
    input  logic clock,
    input  logic [WIDTH-1:0] a,
    input  logic [WIDTH-1:0] b,
    output logic [2*WIDTH-1:0] product
);
    if (LEVELS == 0) begin : leaf
        tile_multiplier #(.WIDTH(WIDTH)) tiles (.*);
    end else begin : split
        localparam int LOW = WIDTH / 2, HIGH = WIDTH - LOW, SUM = HIGH + 1;

        logic [SUM-1:0] a_sum, b_sum;
        logic [2*LOW-1:0] low;
        logic [2*HIGH-1:0] high;
        logic [2*SUM-1:0] middle, outer, crossed;
        logic [2*WIDTH-1:0] joined;

        karatsuba_multiplier #(.WIDTH(LOW), .LEVELS(LEVELS - 1)) lows (
            .clock, .a(a[LOW-1:0]), .b(b[LOW-1:0]), .product(low)
        );
        karatsuba_multiplier #(.WIDTH(HIGH), .LEVELS(LEVELS - 1)) highs (
            .clock, .a(a[WIDTH-1:LOW]), .b(b[WIDTH-1:LOW]), .product(high)
        );
        karatsuba_multiplier #(.WIDTH(SUM), .LEVELS(LEVELS - 1)) sums (.clock, .a(a_sum), .b(b_sum), .product(middle));
        delay #(.WIDTH(2 * WIDTH), .CYCLES(2)) until_crossed (.clock, .in({high, low}), .out(joined));

        // `middle` starts a cycle late, which is the cycle that `outer` needs.
        always_ff @(posedge clock) begin
            a_sum <= SUM'(a[LOW-1:0]) + SUM'(a[WIDTH-1:LOW]);
            b_sum <= SUM'(b[LOW-1:0]) + SUM'(b[WIDTH-1:LOW]);
            outer <= (2 * SUM)'(low) + (2 * SUM)'(high);
            crossed <= middle - outer;
            product <= {joined[2*WIDTH-1:LOW] + (2 * WIDTH - LOW)'(crossed), joined[LOW-1:0]};
        end
    end
endmodule
