// One point for each bucket, with a port to read and one to write. A read sees the writes of earlier cycles.
module bucket_memory #(
    parameter int BUCKET_BITS = 15
) (
    input  logic clock,
    input  logic reset,
    // After a reset, every bucket is emptied, one in each cycle. The ports must be idle until then.
    output logic ready,
    input  logic [BUCKET_BITS-1:0] read_bucket,
    // Empties the bucket that is read. That takes the next cycle of the write port.
    input  logic take,
    output bls12_377::point_t read_point,
    input  logic write,
    input  logic [BUCKET_BITS-1:0] write_bucket,
    input  bls12_377::point_t write_point
);
    (* ram_style = "ultra" *) logic [bls12_377::POINT_BITS-1:0] points[2**BUCKET_BITS];
    logic [bls12_377::POINT_BITS-1:0] fetched;
    logic [BUCKET_BITS-1:0] stale_bucket;
    logic emptying;

    always_ff @(posedge clock) begin
        if (emptying || write)
            points[emptying ? stale_bucket : write_bucket] <= emptying ? bls12_377::NEUTRAL : write_point;
        fetched <= points[read_bucket];
    end
    delay #(.WIDTH(bls12_377::POINT_BITS), .CYCLES(latency::BUCKET_READ - 1)) out_of_memory (
        .clock, .in(fetched), .out(read_point)
    );

    always_ff @(posedge clock) begin
        if (reset) begin
            ready <= 0;
            emptying <= 1;
            stale_bucket <= 0;
        end else if (!ready) begin
            ready <= &stale_bucket;
            stale_bucket <= stale_bucket + 1;
        end else begin
            emptying <= take;
            stale_bucket <= read_bucket;
        end
    end
endmodule
