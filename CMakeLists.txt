cmake_minimum_required(VERSION 3.21)
file(STRINGS app/include/yoke/version.hpp version REGEX "define YOKE_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Yoke VERSION ${version} LANGUAGES C CXX)

option(YOKE_BUILD_TESTS "Build the tests and benchmarks" ON)
option(YOKE_WERROR "Treat warnings in Yoke's own code as errors" OFF)
option(YOKE_NATIVE "Tune host code for the processor of this machine" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17 CACHE STRING "Raised where Kokkos needs more")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/Dependencies.cmake)
include(cmake/YokePlugin.cmake)
include(cmake/FasterBuild.cmake)

add_compile_options(-fno-math-errno -Wall -Wextra -Wshadow $<$<BOOL:${YOKE_WERROR}>:-Werror> $<$<BOOL:${YOKE_NATIVE}>:-march=native>)

add_subdirectory(app)
add_subdirectory(plugins/flow)
add_subdirectory(plugins/linear)
add_subdirectory(plugins/tomo)
include(cmake/Install.cmake)

foreach(target libyoke yoke yoke_flow flow_convert yoke_linear linear tomo)
  yoke_build_faster(${target})
endforeach()

if(YOKE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
