cmake_minimum_required(VERSION 3.21)
project(Quantile LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Yoke REQUIRED)
yoke_add_plugin(quantile SOURCES quantile.cpp)
target_link_libraries(quantile PRIVATE Yoke::linear)
