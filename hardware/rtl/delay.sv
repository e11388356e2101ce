// A shift register. It has no reset, so that it maps to shift-register LUTs.
module delay #(
    parameter int WIDTH = 1,
    parameter int CYCLES = 1
) (
    input  logic clock,
    input  logic [WIDTH-1:0] in,
    output logic [WIDTH-1:0] out
);
    for (genvar i = 0; i < CYCLES; i++) begin : stage
        logic [WIDTH-1:0] value;
        if (i == 0) begin : first
            always_ff @(posedge clock) value <= in;
        end else begin : later
            always_ff @(posedge clock) value <= stage[i-1].value;
        end
    end
    assign out = stage[CYCLES-1].value;
endmodule
