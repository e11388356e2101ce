cmake_minimum_required(VERSION 3.16)
project(zkey CXX)

find_package(msm REQUIRED)

add_executable(zkey main.cpp)
target_compile_features(zkey PRIVATE cxx_std_17)
target_link_libraries(zkey PRIVATE msm::msm)
