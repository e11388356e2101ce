// A queue of 2^DEPTH_BITS entries. No output depends on an input of the same cycle.
module fifo #(
    parameter int WIDTH = 1,
    parameter int DEPTH_BITS = 1
) (
    input  logic clock,
    input  logic reset,
    input  logic in_valid,
    output logic in_ready,
    input  logic [WIDTH-1:0] in,
    output logic out_valid,
    input  logic out_ready,
    output logic [WIDTH-1:0] out,
    output logic over_half
);
    logic [WIDTH-1:0] entries[2**DEPTH_BITS];
    logic [DEPTH_BITS:0] written, read, count;

    assign count = written - read;
    assign in_ready = !count[DEPTH_BITS];
    assign out_valid = count != 0;
    assign out = entries[read[DEPTH_BITS-1:0]];
    assign over_half = count > 2 ** (DEPTH_BITS - 1);

    always_ff @(posedge clock) begin
        if (in_valid && in_ready) begin
            entries[written[DEPTH_BITS-1:0]] <= in;
            written <= written + 1;
        end
        if (out_valid && out_ready) read <= read + 1;
        if (reset) begin
            written <= 0;
            read <= 0;
        end
    end
endmodule
