option(YOKE_SANITIZE "Check Yoke's code with the address and undefined-behaviour sanitizers" OFF)

if(YOKE_SANITIZE)
  # A target that only drives the code under test sets YOKE_UNSANITIZED.
  set(checks -Og -g1 -UNDEBUG -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
    -DEIGEN_DONT_VECTORIZE) # Checking Eigen's unrolled vector kernels takes a minute to compile.
  add_compile_options("$<$<NOT:$<BOOL:$<TARGET_PROPERTY:YOKE_UNSANITIZED>>>:${checks}>")
  add_link_options(-fsanitize=address,undefined)
endif()
