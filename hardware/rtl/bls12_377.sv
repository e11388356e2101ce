// BLS12-377 G1 on arkworks' twisted Edwards form, -x^2 + y^2 = 1 + d x^2 y^2, over the field of q elements.
// Numbers are in Montgomery form with R = 2^384.
package bls12_377;
    localparam int WORD_BITS = 384;
    localparam int ELEMENT_BITS = 378;

    // Anything that fits a multiplier.
    typedef logic [WORD_BITS-1:0] word_t;
    // A number below 2q.
    typedef logic [ELEMENT_BITS-1:0] element_t;

    // Extended coordinates: the point (x/z, y/z), with t = xy/z.
    typedef struct packed {
        logic [ELEMENT_BITS-1:0] t;
        logic [ELEMENT_BITS-1:0] z;
        logic [ELEMENT_BITS-1:0] y;
        logic [ELEMENT_BITS-1:0] x;
    } point_t;
    localparam int POINT_BITS = 4 * ELEMENT_BITS;

    localparam logic [ELEMENT_BITS-1:0] MODULUS =
        378'h1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001;
    // -1/q modulo R.
    localparam logic [WORD_BITS-1:0] NEGATED_INVERSE =
        384'hbfa5205feec82e3d22f80141806a3cec5b245b86cced7a1335ed1347970debffd1e94577a00000008508bfffffffffff;
    // 2dR modulo q.
    localparam logic [ELEMENT_BITS-1:0] TWICE_D =
        378'h1784602fbff628a8bf6c1dd0d95a93e5597097dc5f2bb260f4d7cf27ef38fa5eae0237580faa8faf24b7e8444a706c6;

    // Any y = z will do, so the 1 need not be in Montgomery form.
    localparam logic [POINT_BITS-1:0] NEUTRAL = {378'd0, 378'd1, 378'd1, 378'd0};
endpackage
