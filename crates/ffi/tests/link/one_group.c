/* A program for a library that has only the feature bls12-381-g1. It sums there, and is told what else is missing. */
#include <assert.h>
#include <string.h>

#include <msm.h>

static msm_error error;

static void expect_missing(msm_status status, const char *feature) {
    assert(status == MSM_ERROR_UNSUPPORTED && strstr(error.message, feature));
}

int main(void) {
    /* The point (0, 2) has order 3, so 4 times it is itself. */
    const uint8_t point[96] = {[48] = 2}, scalar[32] = {4};
    uint8_t sum[96];
    const msm_points points = {point, 1, 0, MSM_POINTS_LITTLE_ENDIAN, MSM_CHECK_SKIP_SUBGROUP};
    const msm_scalars scalars = {scalar, 1, 0, MSM_SCALARS_LITTLE_ENDIAN, 0};
    const msm_output out = {sum, sizeof sum, MSM_POINTS_LITTLE_ENDIAN};
    const msm_options xyzz = {.method = MSM_METHOD_XYZZ};

    const msm_status status = msm_compute(MSM_BLS12_381_G1, points, scalars, out, NULL, &error);
    assert(status == MSM_OK && memcmp(sum, point, sizeof sum) == 0);
    expect_missing(msm_compute(MSM_BLS12_381_G1, points, scalars, out, &xyzz, &error), "`xyzz`");
    expect_missing(msm_compute(MSM_BLS12_381_G2, points, scalars, out, NULL, &error), "`bls12-381-g2`");
    expect_missing(msm_compute(MSM_BLS12_377_G1, points, scalars, out, NULL, &error), "`bls12-377-g1`");
    expect_missing(msm_compute(MSM_ECGFP5, points, scalars, out, NULL, &error), "`ecgfp5`");
    expect_missing(msm_ecgfp5_public_key(point, sum, &error), "`ecgfp5`");
    expect_missing(msm_field_square(MSM_PALLAS_FR, scalars.format, scalar, 1, sum, sizeof sum, &error), "`pallas`");
    return 0;
}
