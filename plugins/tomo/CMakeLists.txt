cmake_minimum_required(VERSION 3.21)
project(YokeTomo LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(Yoke REQUIRED)
  find_package(fmt REQUIRED)
  set(HDF5_PREFER_PARALLEL ON)
  find_package(HDF5 REQUIRED COMPONENTS C)
endif()

yoke_add_plugin(tomo
  SOURCES plugin.cpp reconstruction.cpp
  HOST_SOURCES centre.cpp geometry.cpp options.cpp scan.cpp slice_writer.cpp solver.cpp)
target_link_libraries(tomo PRIVATE HDF5::HDF5 fmt::fmt)
yoke_use_kokkos_kernels(tomo)
