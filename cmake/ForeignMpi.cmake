# A library that was built for another MPI than Yoke's links, and then aborts at its first message.
# yoke_find_foreign_mpi(RESULT LIBRARY...) gives the name of that MPI's library, or nothing.
function(yoke_find_foreign_mpi result)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${ARGN} OUTPUT_VARIABLE headers ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${MPI_CXX_LIBRARIES} OUTPUT_VARIABLE mpi_headers ERROR_QUIET)
  set(${result} "" PARENT_SCOPE)
  if(mpi_headers MATCHES SONAME AND headers MATCHES "NEEDED +(libmpi(ch)?\\.so[.0-9]*)")
    set(needed ${CMAKE_MATCH_1})
    if(NOT mpi_headers MATCHES "SONAME +${needed}")
      set(${result} ${needed} PARENT_SCOPE)
    endif()
  endif()
endfunction()
