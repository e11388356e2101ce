// One window of a multi-scalar multiplication after another, behind three AXI4-Stream ports.
//
// The n-th beat of `digit` goes with the n-th of `point`, and `digit_tlast` ends a window. Each window gives one beat
// of `result`: the sum of its digits times its points. Numbers take 384 bits each, the first one lowest.
module cyclone_msm #(
    parameter int WINDOW_BITS  /*verilator public*/ = 16
) (
    input  logic aclk,
    input  logic aresetn,
    // x, y and 2dxy of a point of odd order, each below q.
    input  logic point_tvalid,
    output logic point_tready,
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic [3*bls12_377::WORD_BITS-1:0] point_tdata,
    /* verilator lint_on UNUSEDSIGNAL */
    // In two's complement, from -2^(WINDOW_BITS-1) to 2^(WINDOW_BITS-1).
    input  logic digit_tvalid,
    output logic digit_tready,
    input  logic [31:0] digit_tdata,
    input  logic digit_tlast,
    // x, y, z and t, each below 2q. `result_tuser` says that the sum is void, since a digit was out of range.
    output logic result_tvalid,
    input  logic result_tready,
    output logic [4*bls12_377::WORD_BITS-1:0] result_tdata,
    output logic result_tuser,
    // For counters: the buckets are being emptied after a reset, or summed.
    output logic starting,
    output logic aggregating
);
    localparam int WORD = bls12_377::WORD_BITS, ELEMENT = bls12_377::ELEMENT_BITS;
    localparam int BUCKET_BITS = WINDOW_BITS - 1;
    // 32 lanes keep the adder full. A narrow window gets as many as leave it two rows.
    localparam int LANE_BITS = BUCKET_BITS > 5 ? 5 : BUCKET_BITS - 1;

    if (WINDOW_BITS < 3 || WINDOW_BITS > 20) begin : bad_window
        $error("WINDOW_BITS must be from 3 to 20");
    end

    logic clock, reset;
    assign clock = aclk;
    assign reset = !aresetn;

    // The ports. Their queues keep every path from an input to an output behind a register.
    logic has_point, has_digit, consume, is_last, had_bad_digit, window_valid, window_ready;
    logic [ELEMENT-1:0] x, y, u;
    logic [31:0] digit;
    bls12_377::point_t window_sum, result;
    /* verilator lint_off PINCONNECTEMPTY */
    fifo #(.WIDTH(3 * ELEMENT)) points (
        .clock, .reset,
        .in_valid(point_tvalid), .in_ready(point_tready),
        .in({point_tdata[2*WORD+:ELEMENT], point_tdata[WORD+:ELEMENT], point_tdata[0+:ELEMENT]}),
        .out_valid(has_point), .out_ready(consume), .out({u, y, x}), .over_half()
    );
    fifo #(.WIDTH(33)) digits (
        .clock, .reset,
        .in_valid(digit_tvalid), .in_ready(digit_tready), .in({digit_tlast, digit_tdata}),
        .out_valid(has_digit), .out_ready(consume), .out({is_last, digit}), .over_half()
    );
    fifo #(.WIDTH(1 + bls12_377::POINT_BITS)) results (
        .clock, .reset,
        .in_valid(window_valid), .in_ready(window_ready), .in({had_bad_digit, window_sum}),
        .out_valid(result_tvalid), .out_ready(result_tready), .out({result_tuser, result}), .over_half()
    );
    /* verilator lint_on PINCONNECTEMPTY */
    assign result_tdata = {WORD'(result.t), WORD'(result.z), WORD'(result.y), WORD'(result.x)};

    // A window is accepted, then its last additions drain, and then it is aggregated.
    logic buckets_ready, has_ended, has_term, term_ready, is_bad_digit, drained, start_aggregation;
    assign starting = !buckets_ready;
    assign has_term = buckets_ready && !has_ended && has_point && has_digit;
    assign consume = has_term && term_ready;
    assign start_aggregation = has_ended && drained && !aggregating;
    always_ff @(posedge clock) begin
        if (consume && is_last) has_ended <= 1;
        if (consume && is_bad_digit) had_bad_digit <= 1;
        if (start_aggregation) aggregating <= 1;
        if (reset || (window_valid && window_ready)) {has_ended, had_bad_digit, aggregating} <= 0;
    end

    // The two phases take turns at the memory and the adder.
    logic fill, take, start_mixed, start_full, mixed_done, full_done;
    logic [BUCKET_BITS-1:0] filled_bucket, addend_bucket, swept_bucket, sum_tag;
    logic [LANE_BITS:0] register;
    bls12_377::point_t bucket_point, addend, left, right, sum;

    accumulator #(.BUCKET_BITS(BUCKET_BITS)) accumulate (
        .clock, .reset,
        .in_valid(has_term), .in_ready(term_ready), .digit, .x, .y, .u, .is_bad_digit, .idle(drained),
        .read(fill), .read_bucket(filled_bucket),
        .add(start_mixed), .addend, .addend_bucket
    );

    aggregator #(.BUCKET_BITS(BUCKET_BITS), .LANE_BITS(LANE_BITS)) aggregate (
        .clock, .reset,
        .fill, .fill_row(filled_bucket[BUCKET_BITS-1:LANE_BITS]), .start(start_aggregation),
        .take, .bucket(swept_bucket), .bucket_point,
        .add(start_full), .left, .right, .tag(register),
        .sum_valid(full_done), .sum, .sum_tag(sum_tag[LANE_BITS:0]),
        .result_valid(window_valid), .result_ready(window_ready), .result(window_sum)
    );

    bucket_memory #(.BUCKET_BITS(BUCKET_BITS)) buckets (
        .clock, .reset, .ready(buckets_ready),
        .read_bucket(aggregating ? swept_bucket : filled_bucket), .take, .read_point(bucket_point),
        .write(mixed_done), .write_bucket(sum_tag), .write_point(sum)
    );

    edwards_adder #(.TAG_BITS(BUCKET_BITS)) adder (
        .clock, .reset, .start_mixed, .start_full,
        .left(aggregating ? left : bucket_point),
        .right(aggregating ? right : addend),
        .tag(aggregating ? BUCKET_BITS'(register) : addend_bucket),
        .mixed_done, .full_done, .sum, .sum_tag
    );
endmodule
