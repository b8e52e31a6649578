# The library as its users meet it. check.sh covers what needs an installed copy.
if(LAYOUTBENCH_CUDA)
  add_executable(interop_on_gpu
    interop/callers_state.cu interop/lambdas.cu interop/main.cpp interop/mdspan.cu
    interop/pinned.cu interop/streams.cu)
  set_property(SOURCE interop/callers_state.cu PROPERTY COMPILE_OPTIONS --default-stream=per-thread)
  if(LAYOUTBENCH_CUB_INCLUDE)
    target_sources(interop_on_gpu PRIVATE interop/thrust_cub.cu)
    set_property(SOURCE interop/main.cpp PROPERTY COMPILE_DEFINITIONS LAYOUTBENCH_WITH_CUB)
  endif()
  target_compile_options(interop_on_gpu PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
  target_link_libraries(interop_on_gpu PRIVATE layoutbench::layouts ${CMAKE_DL_LIBS})
  layoutbench_target(interop_on_gpu 17)
  add_test(NAME package.interop COMMAND interop_on_gpu)
  set_tests_properties(package.interop PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu RESOURCE_LOCK gpu)
endif()

add_subdirectory(misuse)
