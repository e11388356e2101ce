// The sums of a Groth16 proof, as views into snarkjs' files on BN254.
#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <msm.h>

namespace snarkjs {

using View = std::string_view;

/// A file in memory.
class Mapping {
    size_t size;
    void *data = nullptr;

  public:
    explicit Mapping(const std::filesystem::path &path) : size(std::filesystem::file_size(path)) {
        if (size == 0)
            return;
        const int file = open(path.c_str(), O_RDONLY);
        data = file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
        const int cause = errno;
        close(file);
        if (data == MAP_FAILED)
            throw std::system_error(cause, std::generic_category(), path);
    }
    Mapping(const Mapping &) = delete;
    Mapping &operator=(const Mapping &) = delete;
    ~Mapping() { munmap(data, size); }

    View bytes() const { return {static_cast<const char *>(data), size}; }
};

inline void require(bool condition, const std::string &complaint) {
    if (!condition)
        throw std::runtime_error(complaint);
}

/// Cuts bytes off the front.
inline View take(View &rest, uint64_t size) {
    require(size <= rest.size(), "a file ends too soon");
    const View front = rest.substr(0, size);
    rest.remove_prefix(size);
    return front;
}

inline uint64_t take_integer(View &rest, size_t size) {
    const View bytes = take(rest, size);
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | uint8_t(bytes[size]);
    return value;
}

/// Sections can come in any order.
inline View section(View file, const std::string &magic, uint32_t id) {
    require(file.substr(0, 4) == magic, "this is no ." + magic + " file");
    take(file, 8);
    for (uint64_t left = take_integer(file, 4); left > 0; left--) {
        const uint64_t found = take_integer(file, 4);
        const View contents = take(file, take_integer(file, 8));
        if (found == id)
            return contents;
    }
    throw std::runtime_error("the ." + magic + " file has no section " + std::to_string(id));
}

/// Reads a scalar field, and tells it from the others of snarkjs by its lowest word.
inline void take_bn254_order(View &rest) {
    View order = take(rest, take_integer(rest, 4));
    require(order.size() == 32 && take_integer(order, 8) == 0x43e1f593f0000001, "the curve is not BN254");
}

inline View witness_values(View wtns) {
    View header = section(wtns, "wtns", 1);
    take_bn254_order(header);
    return section(wtns, "wtns", 2);
}

struct Sum {
    const char *name;
    msm_group group;
    msm_points points;
    msm_scalars scalars;
};

/// `witness` and `quotient` are packed little-endian scalars.
inline std::array<Sum, 5> groth16_sums(View zkey, View witness, View quotient) {
    View protocol = section(zkey, "zkey", 1), header = section(zkey, "zkey", 2);
    require(take_integer(protocol, 4) == 1, "the key is not for Groth16");
    take(header, take_integer(header, 4));
    take_bn254_order(header);
    take(header, 4);
    const uint64_t public_bytes = 32 * (take_integer(header, 4) + 1);

    const auto sum = [&](const char *name, msm_group group, uint32_t id, View scalars) {
        const View points = section(zkey, "zkey", id);
        const size_t size = group == MSM_BN254_G1 ? 64 : 128;
        require(points.size() % size == 0 && scalars.size() % 32 == 0, name + std::string(": an item is cut short"));
        // A key that was checked when it was fetched can be MSM_CHECK_TRUSTED.
        return Sum{name,
                   group,
                   {points.data(), points.size() / size, 0, MSM_POINTS_MONTGOMERY, MSM_CHECK_ALL},
                   {scalars.data(), scalars.size() / 32, 0, MSM_SCALARS_LITTLE_ENDIAN, 0}};
    };
    const View secret = witness.substr(std::min<uint64_t>(public_bytes, witness.size()));
    return {sum("A", MSM_BN254_G1, 5, witness), sum("B1", MSM_BN254_G1, 6, witness),
            sum("B2", MSM_BN254_G2, 7, witness), sum("C", MSM_BN254_G1, 8, secret),
            sum("H", MSM_BN254_G1, 9, quotient)};
}

} // namespace snarkjs
