cmake_minimum_required(VERSION 3.21)
project(cavity LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Yoke REQUIRED)
yoke_add_plugin(cavity SOURCES cavity.cpp)
target_link_libraries(cavity PRIVATE Yoke::grid)

enable_testing()
foreach(ranks 1 3)
  add_test(NAME deck.${ranks}-ranks
    COMMAND Yoke::cli test ${PROJECT_SOURCE_DIR}/cavity.yaml --ranks ${ranks} --set "plugins=['${PROJECT_BINARY_DIR}']")
endforeach()
