yoke_add_plugin(quantile SOURCES quantile.cpp FOLDER ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(quantile PRIVATE Yoke::linear)
