// Finds the sum of (b + 1) times bucket b, and empties the buckets, with a full addition in every other cycle.
//
// One running sum would wait for each addition in turn. So bucket b = iL + j is taken as row i of lane j, and each of
// the L lanes has two registers: W[j] is register 2j, and R[j] is register 2j + 1.
//
//   SWEEP, for each row from the top:  W[j] += R[j], and R[j] += bucket.  Now the answer is sum L W[j] + (j + 1) R[j].
//   WEIGH, for s = 1, 2, .. L/2:       W[j] += W[j], and R[j] += R[j + s]. Now it is the sum of all registers.
//   FOLD, for s = L, L/2, .. 1:        register k += register k + s, for k < s.  Now it is register 0.
//
// An addition waits until both of its registers are up to date. In a sweep none has to, if 4L cycles outlast one.
module aggregator #(
    parameter int BUCKET_BITS = 15,
    parameter int LANE_BITS = 5
) (
    input  logic clock,
    input  logic reset,
    // Each bucket that is added to. The sweep leaves out the rows above them all.
    input  logic fill,
    input  logic [BUCKET_BITS-LANE_BITS-1:0] fill_row,
    input  logic start,
    // The bucket memory.
    output logic take,
    output logic [BUCKET_BITS-1:0] bucket,
    input  bls12_377::point_t bucket_point,
    // The adder.
    output logic add,
    output bls12_377::point_t left,
    output bls12_377::point_t right,
    output logic [LANE_BITS:0] tag,
    input  logic sum_valid,
    input  bls12_377::point_t sum,
    input  logic [LANE_BITS:0] sum_tag,
    output logic result_valid,
    input  logic result_ready,
    output bls12_377::point_t result
);
    localparam int INDEX_BITS = LANE_BITS + 1, REGISTERS = 2 ** INDEX_BITS, LANES = 2 ** LANE_BITS;

    typedef enum logic [2:0] {IDLE, SWEEP, WEIGH, FOLD, DONE} phase_t;
    phase_t phase;
    logic [BUCKET_BITS-LANE_BITS-1:0] row;
    logic [INDEX_BITS-1:0] target, source, stride;
    logic [REGISTERS-1:0] pending;
    logic is_first_row, is_even_cycle;

    logic is_running_sum, has_source, advance, issue, ends_round;
    assign is_running_sum = target[0];
    always_comb begin
        case (phase)
            SWEEP:   {has_source, source} = {1'b1, target | INDEX_BITS'(1)};
            // Past the last lane, the carry clears `has_source`.
            WEIGH:   {has_source, source} = {1'b1, target} + {1'b0, is_running_sum ? stride : INDEX_BITS'(0)};
            default: {has_source, source} = {1'b1, target + stride};
        endcase
    end
    assign advance = phase != IDLE && phase != DONE && is_even_cycle
        && !(has_source && (pending[target] || pending[source]));
    assign issue = advance && has_source;
    assign ends_round = phase == FOLD ? target == stride - 1 : &target;
    assign take = issue && phase == SWEEP && is_running_sum;
    assign bucket = {row, target[INDEX_BITS-1:1]};

    always_ff @(posedge clock) begin
        is_even_cycle <= !is_even_cycle;
        if (issue) pending[target] <= 1;
        if (sum_valid) pending[sum_tag] <= 0;
        if (advance) target <= ends_round ? 0 : target + 1;
        case (phase)
            IDLE: begin
                if (fill && fill_row > row) row <= fill_row;
                if (start) phase <= SWEEP;
                is_first_row <= 1;
                stride <= 2;
            end
            SWEEP:
            if (advance && ends_round) begin
                is_first_row <= 0;
                if (row == 0) phase <= WEIGH;
                else row <= row - 1;
            end
            WEIGH:
            if (advance && ends_round) begin
                if (stride == INDEX_BITS'(LANES)) phase <= FOLD;
                else stride <= stride << 1;
            end
            FOLD:
            if (advance && ends_round) begin
                if (stride == 1) phase <= DONE;
                stride <= stride >> 1;
            end
            default: if (result_valid && result_ready) phase <= IDLE;
        endcase
        if (reset) begin
            phase <= IDLE;
            row <= 0;
            target <= 0;
            pending <= 0;
            is_even_cycle <= 0;
        end
    end

    // The registers are read as late as the bucket arrives. An addition that writes one of them takes far longer.
    logic [latency::BUCKET_READ-1:0] issued;
    logic [INDEX_BITS-1:0] late_source;
    logic late_first_row, late_take;
    always_ff @(posedge clock) issued <= reset ? '0 : {issued[latency::BUCKET_READ-2:0], issue};
    delay #(.WIDTH(2 * INDEX_BITS + 2), .CYCLES(latency::BUCKET_READ)) until_bucket (
        .clock, .in({target, source, is_first_row, take}), .out({tag, late_source, late_first_row, late_take})
    );

    (* ram_style = "distributed" *) logic [bls12_377::POINT_BITS-1:0] registers[REGISTERS];
    always_ff @(posedge clock) if (sum_valid) registers[sum_tag] <= sum;

    assign add = issued[latency::BUCKET_READ-1];
    assign left = late_first_row ? bls12_377::NEUTRAL : registers[tag];
    assign right = late_take ? bucket_point : late_first_row ? bls12_377::NEUTRAL : registers[late_source];
    // By then `target`, and so `tag`, has rested at 0 for a whole addition.
    assign result_valid = phase == DONE && !pending[0];
    assign result = left;
endmodule
