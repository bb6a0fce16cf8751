cmake_minimum_required(VERSION 3.21)
project(advection LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Yoke REQUIRED)
yoke_add_plugin(advection SOURCES advection.cpp)
target_link_libraries(advection PRIVATE Yoke::fr_solver)

enable_testing()
foreach(ranks 1 3)
  add_test(NAME deck.${ranks}-ranks
    COMMAND Yoke::cli test ${PROJECT_SOURCE_DIR}/advection.yaml --ranks ${ranks} --set "plugins=['${PROJECT_BINARY_DIR}']")
endforeach()

find_package(GTest REQUIRED)
add_executable(system_test system_test.cpp)
target_link_libraries(system_test PRIVATE Yoke::fr_solver GTest::gtest_main)
add_test(NAME system COMMAND system_test)
