cmake_minimum_required(VERSION 3.21)
project(FiniteVolume LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Yoke REQUIRED)
yoke_add_plugin(upwind SOURCES upwind.cpp)
target_link_libraries(upwind PRIVATE Yoke::mesh)
