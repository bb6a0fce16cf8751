# pip has no step before this one in which to provide a Kokkos.
if(SKBUILD AND NOT Kokkos_DIR)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/find-kokkos OUTPUT_VARIABLE found COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "\n([^\n]+)" found "${found}")
  list(PREPEND CMAKE_PREFIX_PATH ${CMAKE_MATCH_1})
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Kokkos.cmake)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(yaml-cpp REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)
find_package(PNG REQUIRED)
set(HDF5_PREFER_PARALLEL ON)
find_package(HDF5 1.10.2 REQUIRED COMPONENTS C)
if(NOT HDF5_IS_PARALLEL)
  message(FATAL_ERROR "The HDF5 in ${HDF5_INCLUDE_DIRS} is serial. Install one built for this MPI, or name it with "
                      "HDF5_ROOT, and configure an empty build folder.")
endif()
yoke_find_foreign_mpi(hdf5s_mpi ${HDF5_C_LIBRARIES})
if(hdf5s_mpi)
  message(WARNING "This HDF5 was built for another MPI (${hdf5s_mpi}), so checkpoints may abort. "
                  "Set HDF5_ROOT to one for ${MPI_CXX_COMPILER}.")
endif()

# yaml-cpp 0.7 exports its target without a namespace.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
