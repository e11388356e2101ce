/* A program that uses libmsm and the library of other.rs. */
#include <stdbool.h>

#include <msm.h>

bool other_catches_a_panic(void);

int main(void) {
    uint8_t number[32] = {7};
    const msm_status status = msm_field_square(MSM_BN254_FR, MSM_SCALARS_LITTLE_ENDIAN, number, 1, number, 32, NULL);
    return status == MSM_OK && number[0] == 49 && other_catches_a_panic() ? 0 : 1;
}
