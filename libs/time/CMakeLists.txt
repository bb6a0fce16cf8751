yoke_add_library(time USES Yoke::yoke SOURCES src/schedule.cpp src/stepper.cpp src/tableau.cpp
  DEVICE_SOURCES src/runge_kutta.cpp)
