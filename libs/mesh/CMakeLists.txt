yoke_add_library(mesh USES Yoke::element SOURCES
  src/box.cpp
  src/colouring.cpp
  src/connect.cpp
  src/distribute.cpp
  src/element_type.cpp
  src/face_halo.cpp
  src/geometry.cpp
  src/gmsh.cpp
  src/gmsh_types.cpp
  src/lattice_basis.cpp
  src/mesh.cpp
  src/mesh_builder.cpp
  src/msh_cursor.cpp
  src/partition.cpp
  src/partitioner.cpp
  src/periodic.cpp
  src/read.cpp
  src/search.cpp
  src/su2.cpp
  src/topology.cpp
  src/transform.cpp
  src/validity.cpp)
target_include_directories(yoke_mesh SYSTEM PRIVATE ${METIS_INCLUDE_DIR})
target_link_libraries(yoke_mesh PRIVATE ${METIS_LIBRARY})

find_path(CGNS_INCLUDE_DIR cgns_io.h)
find_library(CGNS_LIBRARY cgns)
if(CGNS_INCLUDE_DIR AND CGNS_LIBRARY)
  target_sources(yoke_mesh PRIVATE src/cgns.cpp src/cgns_file.cpp src/cgns_types.cpp src/join_zones.cpp)
  target_compile_definitions(yoke_mesh PRIVATE YOKE_HAS_CGNS)
  target_include_directories(yoke_mesh SYSTEM PRIVATE ${CGNS_INCLUDE_DIR})
  target_link_libraries(yoke_mesh PRIVATE ${CGNS_LIBRARY})
else()
  message(STATUS "CGNS meshes cannot be read: the CGNS library was not found.")
endif()
