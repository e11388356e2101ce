// The unified addition of Hisil, Wong, Carter and Dawson for a = -1, on seven multipliers. It is exact on points of odd
// order, doublings and the neutral point included.
//
// A mixed addition can start in every cycle. Its `right` is affine: z is ignored, and t holds 2dxy.
//
// A full addition first borrows two multipliers for z1 z2 and t1 t2. FIRST_PASS cycles later it enters again as a mixed
// one, and nothing may start in that cycle. FIRST_PASS is odd, so full additions can start in every other cycle.
//
// Coordinates are below 2q on both sides. No factor reaches 6q, so the multipliers do all the reducing.
module edwards_adder #(
    parameter int TAG_BITS = 1
) (
    input  logic clock,
    input  logic reset,
    input  logic start_mixed,
    input  logic start_full,
    input  bls12_377::point_t left,
    input  bls12_377::point_t right,
    input  logic [TAG_BITS-1:0] tag,
    output logic mixed_done,
    output logic full_done,
    output bls12_377::point_t sum,
    output logic [TAG_BITS-1:0] sum_tag
);
    localparam int WORD = bls12_377::WORD_BITS, ELEMENT = bls12_377::ELEMENT_BITS;
    localparam int FULL_ADDITION = latency::FIRST_PASS + latency::MIXED_ADDITION;
    localparam logic [WORD-1:0] TWICE_Q = WORD'(bls12_377::MODULUS) << 1;

    if (latency::FIRST_PASS % 2 == 0) begin : even_pass
        $error("full additions in every other cycle would collide with their second passes");
    end

    // Bit i is set if such an addition started i + 1 cycles ago.
    logic [latency::MIXED_ADDITION-1:0] mixed;
    logic [FULL_ADDITION-1:0] full;
    always_ff @(posedge clock) begin
        mixed <= reset ? '0 : {mixed[latency::MIXED_ADDITION-2:0], start_mixed};
        full  <= reset ? '0 : {full[FULL_ADDITION-2:0], start_full};
    end
    assign mixed_done = mixed[latency::MIXED_ADDITION-1];
    assign full_done  = full[FULL_ADDITION-1];

    // The operands, from the ports or from a first pass.
    logic second_pass;
    logic [ELEMENT-1:0] x1, y1, z1, t1, x2, y2, z2, t2;
    logic [ELEMENT-1:0] kept_x1, kept_y1, kept_x2, kept_y2, z1_z2, t1_t2;
    logic [TAG_BITS-1:0] operand_tag, kept_tag;
    assign second_pass = full[latency::FIRST_PASS-1];
    always_ff @(posedge clock) begin
        x1 <= second_pass ? kept_x1 : left.x;
        y1 <= second_pass ? kept_y1 : left.y;
        z1 <= second_pass ? z1_z2 : left.z;
        t1 <= second_pass ? bls12_377::TWICE_D : left.t;
        x2 <= second_pass ? kept_x2 : right.x;
        y2 <= second_pass ? kept_y2 : right.y;
        z2 <= right.z;
        t2 <= second_pass ? t1_t2 : right.t;
        operand_tag <= second_pass ? kept_tag : tag;
    end
    delay #(.WIDTH(TAG_BITS + 4 * ELEMENT), .CYCLES(latency::FIRST_PASS - 1)) until_second_pass (
        .clock, .in({operand_tag, x1, y1, x2, y2}), .out({kept_tag, kept_x1, kept_y1, kept_x2, kept_y2})
    );
    delay #(.WIDTH(TAG_BITS), .CYCLES(latency::MIXED_ADDITION - 1)) until_sum (.clock, .in(operand_tag), .out(sum_tag));

    // The first three products. Their factors are below 4q.
    logic [WORD-1:0] a1, a2, b1, b2, c1, c2;
    logic [ELEMENT-1:0] a, b, c, z;
    always_ff @(posedge clock) begin
        a1 <= TWICE_Q + WORD'(y1) - WORD'(x1);
        a2 <= TWICE_Q + WORD'(y2) - WORD'(x2);
        b1 <= full[0] ? WORD'(z1) : WORD'(y1) + WORD'(x1);
        b2 <= full[0] ? WORD'(z2) : WORD'(y2) + WORD'(x2);
        c1 <= WORD'(t1);
        c2 <= WORD'(t2);
        z1_z2 <= b;
        t1_t2 <= c;
    end
    montgomery_multiplier for_a (.clock, .a(a1), .b(a2), .product(a));
    montgomery_multiplier for_b (.clock, .a(b1), .b(b2), .product(b));
    montgomery_multiplier for_c (.clock, .a(c1), .b(c2), .product(c));
    delay #(.WIDTH(ELEMENT), .CYCLES(1 + latency::MONTGOMERY)) until_products (.clock, .in(z1), .out(z));

    // The last four. e and h are below 4q, and f and g below 6q.
    logic [WORD-1:0] e, f, g, h;
    logic [ELEMENT-1:0] x3, y3, z3, t3;
    always_ff @(posedge clock) begin
        e <= TWICE_Q + WORD'(b) - WORD'(a);
        f <= TWICE_Q + WORD'({z, 1'b0}) - WORD'(c);
        g <= WORD'({z, 1'b0}) + WORD'(c);
        h <= WORD'(b) + WORD'(a);
    end
    montgomery_multiplier for_x (.clock, .a(e), .b(f), .product(x3));
    montgomery_multiplier for_y (.clock, .a(g), .b(h), .product(y3));
    montgomery_multiplier for_z (.clock, .a(f), .b(g), .product(z3));
    montgomery_multiplier for_t (.clock, .a(e), .b(h), .product(t3));
    assign sum = {t3, z3, y3, x3};

`ifndef SYNTHESIS
    function automatic logic is_bounded(input bls12_377::point_t point);
        return WORD'(point.x) < TWICE_Q && WORD'(point.y) < TWICE_Q && WORD'(point.z) < TWICE_Q
            && WORD'(point.t) < TWICE_Q;
    endfunction

    always_ff @(posedge clock) begin
        if (!reset) begin
            assert ($onehot0({start_mixed, start_full, second_pass})) else $fatal(1, "two additions start at once");
            if (start_mixed || start_full)
                assert (is_bounded(left) && is_bounded(right)) else $fatal(1, "an operand is not below 2q");
            if (mixed_done || full_done) assert (is_bounded(sum)) else $fatal(1, "a sum is not below 2q");
        end
    end
`endif
endmodule
