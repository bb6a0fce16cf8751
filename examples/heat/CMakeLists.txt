cmake_minimum_required(VERSION 3.21)
project(heat LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Yoke REQUIRED)
yoke_add_plugin(heat SOURCES heat.cpp)

enable_testing()
foreach(ranks 1 3)
  add_test(NAME deck.${ranks}-ranks
           COMMAND Yoke::cli test ${PROJECT_SOURCE_DIR}/heat.yaml --ranks ${ranks} --set "plugins=['${PROJECT_BINARY_DIR}']")
endforeach()

find_package(GTest REQUIRED)
add_executable(stencil_test stencil_test.cpp)
target_link_libraries(stencil_test PRIVATE Yoke::sdk GTest::gtest_main)
add_test(NAME stencil COMMAND stencil_test)
