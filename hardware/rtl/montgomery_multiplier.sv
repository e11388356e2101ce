// ab/R modulo q, one each cycle. The product is below ab/R + q, and R > 152q, so it is below 2q if ab <= 152q^2.
module montgomery_multiplier (
    input  logic clock,
    input  bls12_377::word_t a,
    input  bls12_377::word_t b,
    output bls12_377::element_t product
);
    localparam int WORD = bls12_377::WORD_BITS, ELEMENT = bls12_377::ELEMENT_BITS;

    // The bound leaves the top bits of both zero, and the low half of `multiple` is known without a look at it.
    /* verilator lint_off UNUSEDSIGNAL */
    logic [2*WORD-1:0] whole, multiple;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [WORD-1:0] quotient;
    logic [ELEMENT-1:0] high;
    logic carry;

    karatsuba_multiplier operands (.clock, .a, .b, .product(whole));
    naf_multiplier by_inverse (.clock, .a(whole[WORD-1:0]), .product(quotient));
    karatsuba_multiplier by_modulus (.clock, .a(quotient), .b(WORD'(bls12_377::MODULUS)), .product(multiple));

    // The low halves of `whole` and `multiple` add up to R, unless both are zero.
    delay #(.WIDTH(ELEMENT + 1), .CYCLES(latency::NAF + latency::KARATSUBA)) until_multiple (
        .clock, .in({whole[WORD-1:0] != 0, whole[WORD+:ELEMENT]}), .out({carry, high})
    );

    always_ff @(posedge clock) product <= high + multiple[WORD+:ELEMENT] + ELEMENT'(carry);
endmodule
