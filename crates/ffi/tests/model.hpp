// The oracle: the fields and the curves in schoolbook arithmetic on GMP's integers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gmpxx.h>
#include <msm.h>

using Int = mpz_class;
using Bytes = std::vector<uint8_t>;

Bytes operator+(Bytes a, const Bytes &b);
Bytes little_endian(const Int &value, size_t size);
Bytes big_endian(const Int &value, size_t size);
/// Seeded.
Int random_below(const Int &bound);

/// c0 + c1·u.
struct Element {
    Int c0, c1;
    bool operator==(const Element &other) const { return c0 == other.c0 && c1 == other.c1; }
};

struct Field {
    Int p;
    /// u², or 0 in a prime field.
    int u_squared;

    /// The bytes of an element of the prime field.
    size_t size() const { return (mpz_sizeinbase(p.get_mpz_t(), 2) + 63) / 64 * 8; }
    Int reduce(const Int &value) const { return (value % p + p) % p; }
    Int montgomery(const Int &value) const { return (value << (8 * size())) % p; }
    Element add(const Element &a, const Element &b) const { return {reduce(a.c0 + b.c0), reduce(a.c1 + b.c1)}; }
    Element sub(const Element &a, const Element &b) const { return {reduce(a.c0 - b.c0), reduce(a.c1 - b.c1)}; }
    Element mul(const Element &a, const Element &b) const;
    Element invert(const Element &a) const;
    Element pow(const Element &a, const Int &exponent) const;
    std::optional<Element> sqrt(const Element &a) const;
    Element random() const { return {random_below(p), u_squared ? random_below(p) : 0}; }
    Bytes bytes(const Element &a, msm_scalar_format format) const;
};

/// Zeros are infinity.
struct Point {
    Element x, y;
    bool is_infinity() const { return x == Element{} && y == Element{}; }
};

/// A multiple of the generator, with its factor.
struct Known {
    Point point;
    Int logarithm;
};

/// A group on a curve y² = x³ + b.
struct Group {
    msm_group id;
    std::string name;
    Field base, order;
    Point generator;

    Point add(const Point &a, const Point &b) const;
    Point times(const Point &point, const Int &factor) const;
    Known multiple(const Int &factor) const { return {times(generator, order.reduce(factor)), factor}; }
    Known negative(const Known &a) const { return {{a.point.x, base.sub({}, a.point.y)}, -a.logarithm}; }
    /// A random point of the whole curve.
    Point any_point() const;
    /// Distinct points.
    std::vector<Known> points(size_t count) const;
    std::vector<Int> scalars(size_t count) const;
    /// MSM_POINTS_MONTGOMERY.
    Bytes bytes(const Point &point) const;
};

const std::vector<Group> &groups();
const Group &group(msm_group id);
