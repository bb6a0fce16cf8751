yoke_add_library(mesh USES Yoke::element SOURCES
  src/box.cpp
  src/connect.cpp
  src/distribute.cpp
  src/face_halo.cpp
  src/geometry.cpp
  src/gmsh.cpp
  src/gmsh_types.cpp
  src/lattice_basis.cpp
  src/mesh.cpp
  src/msh_contents.cpp
  src/msh_cursor.cpp
  src/partition.cpp
  src/partitioner.cpp
  src/periodic.cpp
  src/search.cpp
  src/topology.cpp
  src/validity.cpp)
target_include_directories(yoke_mesh SYSTEM PRIVATE ${METIS_INCLUDE_DIR})
target_link_libraries(yoke_mesh PRIVATE ${METIS_LIBRARY})
