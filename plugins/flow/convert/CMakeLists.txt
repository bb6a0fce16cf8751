target_sources(flow_core PRIVATE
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
target_link_libraries(flow_core PUBLIC yaml-cpp::yaml-cpp)
