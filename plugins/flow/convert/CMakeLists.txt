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
  turbulence.cpp
  writers.cpp)
target_include_directories(flow_convert PUBLIC ..)
target_link_libraries(flow_convert PUBLIC Yoke::mesh fmt::fmt $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
set_target_properties(flow_convert PROPERTIES POSITION_INDEPENDENT_CODE ON)
# It reads a page of text, which is not worth the time to optimise.
target_compile_options(flow_convert PRIVATE -O0)
