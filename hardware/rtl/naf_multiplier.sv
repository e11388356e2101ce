// The low WIDTH bits of `a` times CONSTANT, with no DSP: a tree for the digits 1 of the constant's non-adjacent form,
// less a tree for its digits -1.
module naf_multiplier #(
    parameter int WIDTH = bls12_377::WORD_BITS,
    parameter logic [WIDTH-1:0] CONSTANT = bls12_377::NEGATED_INVERSE
) (
    input  logic clock,
    input  logic [WIDTH-1:0] a,
    output logic [WIDTH-1:0] product
);
    // The non-adjacent form of c is (3c)/2 - c/2, rounded down and subtracted bit by bit with no borrow.
    localparam logic [WIDTH-1:0] HALF = CONSTANT >> 1;
    localparam logic [WIDTH-1:0] THREE_HALVES = CONSTANT + HALF;

    logic [WIDTH-1:0] positive, negative;
    adder_tree #(.WIDTH(WIDTH), .CONSTANT(THREE_HALVES & ~HALF)) ones (.clock, .a, .product(positive));
    adder_tree #(.WIDTH(WIDTH), .CONSTANT(HALF & ~THREE_HALVES)) minus_ones (.clock, .a, .product(negative));

    always_ff @(posedge clock) product <= positive - negative;
endmodule
