yoke_add_library(grid USES Yoke::time SOURCES src/decomposition.cpp src/ghost_map.cpp src/options.cpp
  DEVICE_SOURCES src/checkpoints.cpp src/copy_plan.cpp src/formula.cpp src/grid.cpp src/halo.cpp src/monitors.cpp
                 src/plane.cpp src/solver.cpp)
target_link_libraries(yoke_grid_device PRIVATE fmt::fmt)
