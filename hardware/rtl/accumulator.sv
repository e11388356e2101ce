// Turns each digit and point into a mixed addition: finds the bucket, waits until it is free, and applies the sign.
module accumulator #(
    parameter int BUCKET_BITS = 15
) (
    input  logic clock,
    input  logic reset,
    input  logic in_valid,
    output logic in_ready,
    input  logic [31:0] digit,
    // x, y and 2dxy, each below q.
    input  bls12_377::element_t x,
    input  bls12_377::element_t y,
    input  bls12_377::element_t u,
    // `digit` has no bucket, and is not zero. Its point is dropped, as that of a zero is.
    output logic is_bad_digit,
    // Every term so far is in its bucket.
    output logic idle,
    // The bucket memory.
    output logic read,
    output logic [BUCKET_BITS-1:0] read_bucket,
    // The adder, in the cycle in which the bucket's point arrives there.
    output logic add,
    output bls12_377::point_t addend,
    output logic [BUCKET_BITS-1:0] addend_bucket
);
    localparam int ELEMENT = bls12_377::ELEMENT_BITS;

    // A digit of magnitude m goes to bucket m - 1. For a negative one, that is its complement.
    logic is_negative, has_bucket, scheduler_ready;
    logic [31:0] index;
    assign is_negative = digit[31];
    assign index = is_negative ? ~digit : digit - 1;
    assign has_bucket = index[31:BUCKET_BITS] == 0;
    assign is_bad_digit = !has_bucket && digit != 0;
    assign in_ready = scheduler_ready || !has_bucket;

    logic term_negative;
    logic [ELEMENT-1:0] term_x, term_y, term_u;
    scheduler #(
        .BUCKET_BITS(BUCKET_BITS),
        .PAYLOAD_BITS(1 + 3 * ELEMENT),
        .BUSY_CYCLES(latency::BUCKET_READ + latency::MIXED_ADDITION)
    ) schedule (
        .clock, .reset,
        .in_valid(in_valid && has_bucket), .in_ready(scheduler_ready),
        .in_bucket(index[BUCKET_BITS-1:0]), .in_payload({is_negative, u, y, x}),
        .out_valid(read), .out_bucket(read_bucket), .out_payload({term_negative, term_u, term_y, term_x}),
        .idle
    );

    logic [latency::BUCKET_READ-1:0] reading;
    logic [BUCKET_BITS-1:0] signed_bucket;
    logic [ELEMENT-1:0] signed_x, signed_y, signed_u, addend_x, addend_y, addend_u;
    always_ff @(posedge clock) begin
        reading <= reset ? '0 : {reading[latency::BUCKET_READ-2:0], read};
        signed_bucket <= read_bucket;
        signed_x <= term_negative ? bls12_377::MODULUS - term_x : term_x;
        signed_y <= term_y;
        signed_u <= term_negative ? bls12_377::MODULUS - term_u : term_u;
    end
    delay #(.WIDTH(BUCKET_BITS + 3 * ELEMENT), .CYCLES(latency::BUCKET_READ - 1)) until_bucket (
        .clock, .in({signed_bucket, signed_u, signed_y, signed_x}), .out({addend_bucket, addend_u, addend_y, addend_x})
    );
    assign add = reading[latency::BUCKET_READ-1];
    assign addend = {addend_u, ELEMENT'(0), addend_y, addend_x};
endmodule
