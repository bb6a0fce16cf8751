cmake_minimum_required(VERSION 3.21)
project(poisson LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Yoke REQUIRED)
yoke_add_plugin(poisson SOURCES poisson.cpp)
target_link_libraries(poisson PRIVATE Yoke::grid)
yoke_use_kokkos_kernels(poisson)

enable_testing()
foreach(ranks 1 3)
  add_test(NAME deck.${ranks}-ranks
    COMMAND Yoke::cli test ${PROJECT_SOURCE_DIR}/poisson.yaml --ranks ${ranks} --set "plugins=['${PROJECT_BINARY_DIR}']")
endforeach()
