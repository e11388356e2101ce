// The low WIDTH bits of `a` times CONSTANT: one shifted copy of `a` for each set bit, added in pairs.
module adder_tree #(
    parameter int WIDTH = 2,
    parameter logic [WIDTH-1:0] CONSTANT = 1
) (
    input  logic clock,
    // If the constant ends in zeros, the top bits do not count.
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic [WIDTH-1:0] a,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic [WIDTH-1:0] product
);
    // Where the set bit with `rank` others below it is, or WIDTH if there is none.
    function automatic int position(input int rank);
        int below;
        below = 0;
        position = WIDTH;
        for (int i = 0; i < WIDTH; i++) begin
            if (CONSTANT[i]) begin
                if (below == rank) position = i;
                below++;
            end
        end
    endfunction

    function automatic int set_bits();
        set_bits = 0;
        for (int i = 0; i < WIDTH; i++) if (CONSTANT[i]) set_bits++;
    endfunction

    localparam int TERMS = set_bits();
    if (TERMS > 2 ** latency::TREE) begin : too_deep
        $error("the constant has more set bits than the tree has leaves");
    end

    for (genvar depth = 0; depth <= latency::TREE; depth++) begin : level
        for (genvar i = 0; i << depth < TERMS; i++) begin : node
            // A node leaves out the zeros below its lowest term.
            localparam int BITS = WIDTH - position(i << depth);
            logic [BITS-1:0] sum;
            if (depth == 0) begin : leaf
                assign sum = a[BITS-1:0];
            end else if ((2 * i + 1) << (depth - 1) >= TERMS) begin : single
                always_ff @(posedge clock) sum <= level[depth-1].node[2*i].sum;
            end else begin : pair
                localparam int GAP = BITS - (WIDTH - position((2 * i + 1) << (depth - 1)));
                always_ff @(posedge clock)
                    sum <= {
                        level[depth-1].node[2*i].sum[BITS-1:GAP] + level[depth-1].node[2*i+1].sum,
                        level[depth-1].node[2*i].sum[GAP-1:0]
                    };
            end
        end
    end

    localparam int LOWEST = position(0);
    assign product = WIDTH'(level[latency::TREE].node[0].sum) << LOWEST;
endmodule
