// The cycles from each unit's inputs to its outputs.
package latency;
    localparam int TILES = 3;
    localparam int KARATSUBA_LEVELS = 3;
    localparam int KARATSUBA = TILES + 3 * KARATSUBA_LEVELS;
    // The depth of an adder tree, which so has up to 64 terms.
    localparam int TREE = 6;
    localparam int NAF = TREE + 1;
    localparam int MONTGOMERY = KARATSUBA + NAF + KARATSUBA + 1;
    localparam int MIXED_ADDITION = 2 + MONTGOMERY + 1 + MONTGOMERY;
    // What a full addition spends before it goes on as a mixed one.
    localparam int FIRST_PASS = 2 + MONTGOMERY + 1;
    localparam int BUCKET_READ = 3;
endpackage
