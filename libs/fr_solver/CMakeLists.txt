yoke_add_library(fr_solver USES Yoke::fr Yoke::time SOURCES
  src/blow_up.cpp
  src/deck/definition.cpp
  src/deck/mesh_source.cpp
  src/deck/options.cpp
  src/deck/settings.cpp
  src/march.cpp
  src/model/description.cpp
  src/model/expressions.cpp
  src/monitors/averages.cpp
  src/monitors/fields.cpp
  src/monitors/forces.cpp
  src/monitors/monitor_set.cpp
  src/monitors/monitors.cpp
  src/monitors/picture.cpp
  src/monitors/probes.cpp
  src/monitors/tables.cpp
  src/output/canvas.cpp
  src/output/cell_pattern.cpp
  src/output/raster.cpp
  src/output/visible_cells.cpp
  src/restart/edits.cpp
  src/restart/mesh_record.cpp
  src/restart/polynomials.cpp
  src/solver.cpp
  src/step_watch.cpp
  DEVICE_SOURCES src/model/field.cpp)
