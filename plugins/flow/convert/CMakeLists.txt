add_library(flow_convert STATIC
  boundaries.cpp
  command.cpp
  conversion.cpp
  convert.cpp
  deck_text.cpp
  equations.cpp
  findings.cpp
  formulas.cpp
  ini.cpp
  interpolation.cpp
  mesh_outline.cpp
  monitors.cpp
  names.cpp
  scheme.cpp
  section.cpp
  states.cpp
  syntax.cpp
  time.cpp
  tokens.cpp
  writers.cpp)
target_link_libraries(flow_convert PUBLIC flow_core yaml-cpp::yaml-cpp)
# It reads a page of text, which is not worth the time to optimise.
target_compile_options(flow_convert PRIVATE -O0)
target_precompile_headers(flow_convert PRIVATE ${common_headers} <yaml-cpp/yaml.h>)
