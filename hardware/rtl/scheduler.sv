// Reorders terms so that no bucket is read while an addition to it is under way.
//
// A term whose bucket is busy waits in a small queue. The oldest one there takes any cycle that the input cannot use,
// such as the one in which the next term joins the queue, so a conflict costs no cycle. Once the queue is over half
// full, it goes before the input.
module scheduler #(
    parameter int BUCKET_BITS = 15,
    parameter int PAYLOAD_BITS = 1,
    parameter int QUEUE_BITS = 4,
    // How long a bucket is busy, counting the cycle in which its term is on the output.
    parameter int BUSY_CYCLES = 2
) (
    input  logic clock,
    input  logic reset,
    input  logic in_valid,
    output logic in_ready,
    input  logic [BUCKET_BITS-1:0] in_bucket,
    input  logic [PAYLOAD_BITS-1:0] in_payload,
    output logic out_valid,
    output logic [BUCKET_BITS-1:0] out_bucket,
    output logic [PAYLOAD_BITS-1:0] out_payload,
    // No term waits, and no bucket is busy.
    output logic idle
);
    logic queue_ready, head_valid, crowded;
    logic [BUCKET_BITS-1:0] head_bucket;
    logic [PAYLOAD_BITS-1:0] head_payload;

    // The buckets of the last BUSY_CYCLES cycles, newest first.
    logic [BUSY_CYCLES-1:0] busy, blocks_input, blocks_head;
    logic [BUSY_CYCLES*BUCKET_BITS-1:0] buckets;
    for (genvar i = 0; i < BUSY_CYCLES; i++) begin : compare
        assign blocks_input[i] = busy[i] && buckets[i*BUCKET_BITS+:BUCKET_BITS] == in_bucket;
        assign blocks_head[i]  = busy[i] && buckets[i*BUCKET_BITS+:BUCKET_BITS] == head_bucket;
    end

    logic input_blocked, input_free, send_head;
    assign input_blocked = in_valid && blocks_input != 0;
    assign input_free = in_valid && blocks_input == 0;
    assign send_head = head_valid && blocks_head == 0 && (crowded || !input_free);
    assign in_ready = input_blocked ? queue_ready : !send_head;

    fifo #(.WIDTH(BUCKET_BITS + PAYLOAD_BITS), .DEPTH_BITS(QUEUE_BITS)) queue (
        .clock, .reset,
        .in_valid(input_blocked), .in_ready(queue_ready), .in({in_bucket, in_payload}),
        .out_valid(head_valid), .out_ready(send_head), .out({head_bucket, head_payload}),
        .over_half(crowded)
    );

    always_ff @(posedge clock) begin
        busy <= reset ? '0 : {busy[BUSY_CYCLES-2:0], send_head || input_free};
        buckets <= {buckets[(BUSY_CYCLES-1)*BUCKET_BITS-1:0], send_head ? head_bucket : in_bucket};
        out_payload <= send_head ? head_payload : in_payload;
    end
    assign out_valid = busy[0];
    assign out_bucket = buckets[BUCKET_BITS-1:0];
    assign idle = !head_valid && busy == 0;
endmodule
