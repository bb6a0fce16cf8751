yoke_add_plugin(tomo
  SOURCES plugin.cpp reconstruction.cpp
  HOST_SOURCES centre.cpp geometry.cpp options.cpp scan.cpp slice_writer.cpp solver.cpp)
target_link_libraries(tomo PRIVATE HDF5::HDF5 fmt::fmt)
yoke_use_kokkos_kernels(tomo)
