#include "model.hpp"

#include <algorithm>

Bytes operator+(Bytes a, const Bytes &b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Bytes little_endian(const Int &value, size_t size) {
    Bytes bytes(size);
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
    return bytes;
}

Bytes big_endian(const Int &value, size_t size) {
    Bytes bytes = little_endian(value, size);
    std::reverse(bytes.begin(), bytes.end());
    return bytes;
}

Int random_below(const Int &bound) {
    static gmp_randclass generator(gmp_randinit_default);
    return generator.get_z_range(bound);
}

Element Field::mul(const Element &a, const Element &b) const {
    return {reduce(a.c0 * b.c0 + u_squared * a.c1 * b.c1), reduce(a.c0 * b.c1 + a.c1 * b.c0)};
}

Element Field::invert(const Element &a) const {
    Int inverse, norm = reduce(a.c0 * a.c0 - u_squared * a.c1 * a.c1);
    if (norm != 0)
        mpz_invert(inverse.get_mpz_t(), norm.get_mpz_t(), p.get_mpz_t());
    return mul({a.c0, -a.c1}, {inverse, 0});
}

Bytes Field::bytes(const Element &a, msm_scalar_format format) const {
    const auto part = [&](const Int &value) {
        if (format == MSM_SCALARS_BIG_ENDIAN || format == MSM_SCALARS_BIG_ENDIAN_REDUCED)
            return big_endian(value, size());
        return little_endian(format == MSM_SCALARS_MONTGOMERY ? montgomery(value) : value, size());
    };
    return u_squared ? part(a.c0) + part(a.c1) : part(a.c0);
}

Point Group::add(const Point &a, const Point &b) const {
    if (a.is_infinity() || b.is_infinity())
        return a.is_infinity() ? b : a;
    Element rise = base.sub(b.y, a.y), run = base.sub(b.x, a.x);
    if (a.x == b.x) {
        rise = base.mul({3, 0}, base.mul(a.x, a.x));
        run = base.add(a.y, b.y);
    }
    if (run == Element{})
        return {};
    const Element slope = base.mul(rise, base.invert(run));
    const Element x = base.sub(base.mul(slope, slope), base.add(a.x, b.x));
    return {x, base.sub(base.mul(slope, base.sub(a.x, x)), a.y)};
}

Point Group::times(const Point &point, const Int &factor) const {
    Point sum;
    for (const char bit : factor.get_str(2)) {
        sum = add(sum, sum);
        if (bit == '1')
            sum = add(sum, point);
    }
    return sum;
}

std::vector<Known> Group::points(size_t count) const {
    static std::vector<Known> chains[MSM_ECGFP5];
    std::vector<Known> &chain = chains[id];
    if (chain.empty())
        chain.push_back(multiple(random_below(order.p)));
    while (chain.size() < count) {
        const auto [point, logarithm] = chain.back();
        chain.push_back({add(add(point, point), generator), order.reduce(2 * logarithm + 1)});
    }
    return {chain.begin(), chain.begin() + count};
}

std::vector<Int> Group::scalars(size_t count) const {
    std::vector<Int> all(count);
    std::generate(all.begin(), all.end(), [&] { return random_below(order.p); });
    return all;
}

Bytes Group::bytes(const Point &point) const {
    return base.bytes(point.x, MSM_SCALARS_MONTGOMERY) + base.bytes(point.y, MSM_SCALARS_MONTGOMERY);
}
