# The tests of the C ABI, against an installed libmsm and under the sanitizers. .ci/ffi runs them.
cmake_minimum_required(VERSION 3.16)
project(msm_tests CXX)

find_package(msm REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)

get_filename_component(root ../../.. ABSOLUTE)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

add_executable(tests
    vectors.cpp arguments.cpp arithmetic.cpp fft.cpp groups.cpp model.cpp process.cpp products.cpp signatures.cpp
    sums.cpp support.cpp)
set_target_properties(tests PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_include_directories(tests PRIVATE ${root}/examples/cpp)
target_compile_definitions(tests PRIVATE VECTORS="${root}/../shared/vectors")
target_compile_options(tests PRIVATE -Wall -Wextra -pedantic -Werror ${sanitizers})
target_link_options(tests PRIVATE ${sanitizers})
target_link_libraries(tests PRIVATE msm::static GTest::gtest_main nlohmann_json::nlohmann_json PkgConfig::gmp)
