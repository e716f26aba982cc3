cmake_minimum_required(VERSION 3.20)
project(weft VERSION 0.1.0 LANGUAGES CXX)

option(WEFT_BUILD_TESTS "Build the tests and the benchmark" ON)
option(WEFT_WERROR "Treat warnings as errors" OFF)

# The standard is part of SystemC's link symbol, and Debian's is built as C++17.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
# Fused multiply-adds round differently, and a seed must give the same run on every processor.
add_compile_options(-ffp-contract=off)
# Packing neighbouring scalars into vectors only slows the inner loops, which are vectorised by hand.
add_compile_options(-fno-tree-slp-vectorize)
if(WEFT_WERROR)
  add_compile_options(-Werror)
endif()

find_package(Boost 1.74 REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)

include(cmake/layers.cmake)
add_subdirectory(models/base)
add_subdirectory(models/logic)
add_subdirectory(models/topology)
add_subdirectory(models/engine)
add_subdirectory(models/fast)
add_subdirectory(models/systemc)
add_subdirectory(waves)
add_subdirectory(tb)
add_subdirectory(cli)

if(WEFT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
