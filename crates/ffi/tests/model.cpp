#include "model.hpp"

#include <algorithm>
#include <map>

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

Element Field::pow(const Element &a, const Int &exponent) const {
    Element power = {1, 0};
    for (const char bit : exponent.get_str(2))
        power = bit == '1' ? mul(mul(power, power), a) : mul(power, power);
    return power;
}

/// Halves two exponents for which a^e·z^f = 1, where z is no square, until e is odd.
std::optional<Element> Field::sqrt(const Element &a) const {
    const Element one = {1, 0};
    const Int half = ((u_squared ? Int(p * p) : p) - 1) / 2;
    if (!(pow(a, half) == one))
        return {};
    Element z = one;
    while (pow(z, half) == one)
        z = random();
    Int e = half, f = 0;
    while (e % 2 == 0) {
        e /= 2;
        f /= 2;
        if (!(mul(pow(a, e), pow(z, f)) == one))
            f += half;
    }
    return mul(pow(a, (e + 1) / 2), pow(z, f / 2));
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

Point Group::any_point() const {
    const Element b = base.sub(base.pow(generator.y, 2), base.pow(generator.x, 3));
    for (;;) {
        const Element x = base.random();
        if (const auto y = base.sqrt(base.add(base.pow(x, 3), b)))
            return {x, *y};
    }
}

std::vector<Known> Group::points(size_t count) const {
    static std::map<msm_group, std::vector<Known>> chains;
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

const Group &group(msm_group id) {
    return *std::find_if(groups().begin(), groups().end(), [&](const Group &group) { return group.id == id; });
}
