yoke_add_library(element USES Yoke::yoke SOURCES
  src/basis.cpp
  src/line.cpp
  src/matrix.cpp
  src/quadrature.cpp
  src/reference.cpp
  src/shape.cpp)
target_link_libraries(yoke_element PRIVATE Eigen3::Eigen)
if(YOKE_SANITIZE)
  # Their inner loops would otherwise be much of the sanitized tests' time. Those of matrix.cpp are Eigen's, whose own
  # assertions stay on.
  set_source_files_properties(src/basis.cpp PROPERTIES COMPILE_OPTIONS -O2)
  set_source_files_properties(src/matrix.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all;-UEIGEN_DONT_VECTORIZE")
endif()
