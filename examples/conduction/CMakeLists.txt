cmake_minimum_required(VERSION 3.21)
project(conduction LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Yoke REQUIRED)
yoke_add_plugin(conduction SOURCES conduction.cpp)
target_link_libraries(conduction PRIVATE Yoke::grid)

enable_testing()
foreach(ranks 1 3)
  add_test(NAME deck.${ranks}-ranks
    COMMAND Yoke::cli test ${PROJECT_SOURCE_DIR}/conduction.yaml --ranks ${ranks} --set "plugins=['${PROJECT_BINARY_DIR}']")
endforeach()
