# ctest reads a folder after the one above it, so it knows every test by then, the discovered ones too.
if(YOKE_CUDA)
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/gpu.cmake)
endif()
