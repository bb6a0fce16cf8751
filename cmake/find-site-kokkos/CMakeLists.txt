# Configures only if the site has a Kokkos that Yoke can use, with the backend WANTED_DEVICE.
cmake_minimum_required(VERSION 3.21)
project(FindSiteKokkos LANGUAGES CXX)

include(../Kokkos.cmake)
if(NOT WANTED_DEVICE IN_LIST Kokkos_DEVICES OR (YOKE_CUDA AND NOT WANTED_DEVICE STREQUAL CUDA))
  message(FATAL_ERROR "This Kokkos has ${Kokkos_DEVICES}.")
endif()
