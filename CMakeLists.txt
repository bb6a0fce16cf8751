cmake_minimum_required(VERSION 3.21)
project(Yoke LANGUAGES C CXX)

option(YOKE_BUILD_TESTS "Build the tests and benchmarks" ON)
option(YOKE_WERROR "Treat warnings in Yoke's own code as errors" OFF)
option(YOKE_NATIVE "Tune host code for the processor of this machine" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17 CACHE STRING "Raised where Kokkos needs more")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/Dependencies.cmake)
include(cmake/YokePlugin.cmake)

add_compile_options(-fno-math-errno -Wall -Wextra -Wshadow $<$<BOOL:${YOKE_WERROR}>:-Werror> $<$<BOOL:${YOKE_NATIVE}>:-march=native>)

# Parsing these takes most of the time of a short file.
set(common_headers <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional> <fmt/format.h> <mpi.h>)

add_subdirectory(app)
add_subdirectory(plugins/flow)
add_subdirectory(plugins/linear)
add_subdirectory(plugins/tomo)

if(YOKE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples/quantile)
  add_subdirectory(tests)
endif()
