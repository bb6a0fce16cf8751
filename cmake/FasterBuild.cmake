option(YOKE_UNITY_BUILD "Compile files in batches. Turn it off to rebuild less after a small change" ON)
find_program(YOKE_CCACHE ccache DOC "Makes repeated builds quick. OFF does without it")

function(yoke_is_compiled_by_nvcc target result)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  set(${result} OFF PARENT_SCOPE)
  if(YOKE_CUDA AND Kokkos::kokkos IN_LIST libraries)
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# Headers and the templates in them take most of the time of a short file.
function(yoke_compile_in_batches)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ${YOKE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 16)
endfunction()

# Gives ccache and YOKE_NATIVE to every target in a folder and below it that nvcc does not compile. With paths made
# relative, the build folders of one tree share their objects, so a CUDA build reuses much of a host build.
function(yoke_set_up_host_compiler folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    yoke_is_compiled_by_nvcc(${target} by_nvcc)
    if(YOKE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT by_nvcc)
      set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "env;CCACHE_BASEDIR=${PROJECT_SOURCE_DIR};${YOKE_CCACHE}")
    endif()
    if(YOKE_NATIVE AND NOT by_nvcc)
      set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS -march=native)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(below ${folders})
    yoke_set_up_host_compiler(${below})
  endforeach()
endfunction()
