cmake_minimum_required(VERSION 3.21)
project(YokeFlow LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(Yoke REQUIRED)
  find_package(fmt REQUIRED)
  find_package(yaml-cpp REQUIRED)
endif()
find_package(Eigen3 REQUIRED NO_MODULE)
find_path(METIS_INCLUDE_DIR metis.h REQUIRED)
find_library(METIS_LIBRARY metis REQUIRED)

# All that launches no kernel. Extensions link it, as Yoke::flow.
add_library(yoke_flow SHARED
  deck/case.cpp
  deck/mesh_source.cpp
  deck/options.cpp
  deck/physics_kinds.cpp
  element/basis.cpp
  element/line.cpp
  element/matrix.cpp
  element/quadrature.cpp
  element/reference.cpp
  element/shape.cpp
  mesh/box.cpp
  mesh/connect.cpp
  mesh/distribute.cpp
  mesh/geometry.cpp
  mesh/gmsh.cpp
  mesh/gmsh_types.cpp
  mesh/mesh.cpp
  mesh/msh_contents.cpp
  mesh/msh_cursor.cpp
  mesh/part.cpp
  mesh/partition.cpp
  mesh/periodic.cpp
  mesh/topology.cpp
  mesh/validity.cpp
  monitors/averages.cpp
  monitors/fields.cpp
  monitors/forces.cpp
  monitors/monitor_set.cpp
  monitors/monitors.cpp
  monitors/picture.cpp
  monitors/probes.cpp
  monitors/tables.cpp
  output/canvas.cpp
  output/cell_pattern.cpp
  output/raster.cpp
  output/visible_cells.cpp
  parts.cpp
  restart/definition.cpp
  restart/mesh_record.cpp
  restart/polynomials.cpp
  scheme/block.cpp
  scheme/discretisation.cpp
  scheme/face_layout.cpp
  scheme/initial_state.cpp
  scheme/metrics.cpp
  scheme/positions.cpp
  survey/expressions.cpp
  survey/locate.cpp
  survey/site_set.cpp
  time/blow_up.cpp
  time/schedule.cpp
  time/step_watch.cpp
  time/stepper.cpp
  time/tableau.cpp)
target_include_directories(yoke_flow PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/yoke/flow/detail>)
target_include_directories(yoke_flow SYSTEM PRIVATE ${METIS_INCLUDE_DIR})
target_link_libraries(yoke_flow PUBLIC Yoke::yoke PRIVATE fmt::fmt Eigen3::Eigen OpenMP::OpenMP_CXX ${METIS_LIBRARY})

set(YOKE_FLOW_ORDERS "1;2;3;4;5;6" CACHE STRING "The orders that get fused kernels. The others run on the general ones")
set(YOKE_FLOW_PRECISIONS "double;single" CACHE STRING "The precisions that flow is compiled in")
set(order_bits 0)
foreach(order ${YOKE_FLOW_ORDERS})
  if(NOT order MATCHES "^[1-6]$")
    message(FATAL_ERROR "YOKE_FLOW_ORDERS is a list of orders from 1 to 6, such as \"3;4\", and has ${order}.")
  endif()
  math(EXPR order_bits "${order_bits} | 1 << ${order}")
endforeach()
if(NOT YOKE_FLOW_PRECISIONS MATCHES "^(double|single|double;single|single;double)$")
  message(FATAL_ERROR "YOKE_FLOW_PRECISIONS is double, single or \"double;single\".")
endif()
target_compile_definitions(yoke_flow PUBLIC YOKE_FLOW_ORDER_BITS=${order_bits})
# It alone depends on that, so ccache can keep the batches of the others.
set_source_files_properties(scheme/block.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(YOKE_SANITIZE)
  # Their inner loops would otherwise be much of the sanitized tests' time.
  set_source_files_properties(element/basis.cpp element/matrix.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
add_subdirectory(convert)

yoke_add_plugin(flow SOURCES plugin.cpp HOST_SOURCES march.cpp solver.cpp)
target_link_libraries(flow PRIVATE flow_convert yoke_flow)

# Checks of every temporary and pointer would make the sanitized kernels 30 times slower.
set(YOKE_FLOW_KERNEL_FLAGS "" CACHE STRING "More options for flow's kernels, as a list")

# The kernels are compiled once for each precision and dimension, so that they build in parallel.
foreach(precision ${YOKE_FLOW_PRECISIONS})
  string(REPLACE single float real ${precision})
  string(TOUPPER YOKE_FLOW_HAS_${precision} has_precision)
  target_compile_definitions(flow PRIVATE ${has_precision})
  foreach(dim 2 3)
    add_library(flow_${real}_${dim}d OBJECT general/general_instance.cpp kernels/fused_instance.cpp
                scheme/field_instance.cpp)
    target_compile_definitions(flow_${real}_${dim}d PRIVATE YOKE_FLOW_REAL=${real} YOKE_FLOW_DIM=${dim}
                               YOKE_FLOW_ORDER_BITS=${order_bits})
    set_target_properties(flow_${real}_${dim}d PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(flow_${real}_${dim}d PRIVATE ${YOKE_FLOW_KERNEL_FLAGS})
    target_include_directories(flow_${real}_${dim}d PRIVATE .)
    target_link_libraries(flow_${real}_${dim}d PRIVATE Yoke::sdk Kokkos::kokkos)
    target_sources(flow PRIVATE $<TARGET_OBJECTS:flow_${real}_${dim}d>)
  endforeach()
endforeach()
