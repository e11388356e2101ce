// Calls whose output is watched, and sums whose result is known.
#pragma once

#include <functional>
#include <utility>

#include <gtest/gtest.h>

#include "model.hpp"

/// The status and the index of a failure.
using Fault = std::pair<msm_status, size_t>;
inline Fault fault(msm_status status, size_t index = SIZE_MAX) {
    return {status, index};
}

struct Outcome {
    Fault fault;
    std::string message;
    Bytes output;

    /// The output of a call that must succeed.
    Bytes value() const;
};

using Call = std::function<msm_status(msm_output, msm_error *)>;

/// Gives `call` unaligned room for `size` bytes. It must write nothing beyond them, and nothing at all if it fails.
Outcome watch(size_t size, msm_point_format format, const Call &call);

size_t point_size(msm_group group, msm_point_format format);
msm_points points_in(const Bytes &bytes, size_t count, msm_point_format format = MSM_POINTS_MONTGOMERY,
                     msm_checks checks = MSM_CHECK_ALL);
Outcome compute(msm_group group, msm_points points, msm_scalars scalars, msm_options options = {},
                msm_point_format format = MSM_POINTS_MONTGOMERY);
Outcome convert(msm_group group, msm_points points, msm_point_format format, msm_options options = {});
Outcome add(msm_group group, msm_points a, msm_points b);
Outcome twice(msm_group group, msm_points points);

msm_options with_method(msm_method method, uint32_t window = 0);
/// Options for each back end. One that the CPU lacks stands for the next slower.
std::vector<msm_options> each_backend();

/// Montgomery points and little-endian scalars.
struct Sum {
    const Group &group;
    std::vector<Known> known;
    std::vector<Int> factors;
    Bytes point_bytes, scalar_bytes, expected;

    Sum(const Group &group, std::vector<Known> points, std::vector<Int> scalars);
    Sum(const Group &group, size_t count) : Sum(group, group.points(count), group.scalars(count)) {}

    msm_points points(msm_checks checks = MSM_CHECK_ALL) const;
    msm_scalars scalars() const;
    /// The terms from `first` on.
    Sum part(size_t first, size_t count) const;
    Outcome compute(msm_options options = {}, msm_checks checks = MSM_CHECK_TRUSTED) const;
};

class EachGroup : public testing::TestWithParam<msm_group> {
  protected:
    const Group &g = group(GetParam());
};
