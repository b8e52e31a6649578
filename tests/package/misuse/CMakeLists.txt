# A mistake that would give a wrong result in silence must stop the compiler, with a sentence that
# names it. Other mistakes get the compiler's own message.
set(flags -std=c++17 -I${PROJECT_SOURCE_DIR}/layouts/include -I${CMAKE_CURRENT_SOURCE_DIR})
set(cxx ${CMAKE_CXX_COMPILER} ${flags} -fsyntax-only -xc++)
set(nvcc ${CMAKE_CUDA_COMPILER} ${flags} --extended-lambda -c -o /dev/null)
if(CMAKE_CUDA_HOST_COMPILER)
  list(APPEND nvcc -ccbin ${CMAKE_CUDA_HOST_COMPILER})
endif()

# misuse_test(NAME SENTENCE STATEMENT [cxx] [nvcc]), with the names in operands.hpp. nvcc takes four
# times as long, so it is named only where it has a path of its own.
function(misuse_test name sentence statement)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cu)
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#include "operands.hpp"
void misuse() { @statement@; }
]] @ONLY)
  set(compilers ${ARGN})
  if(NOT LAYOUTBENCH_CUDA)
    list(REMOVE_ITEM compilers nvcc)
  endif()
  foreach(compiler IN LISTS compilers)
    add_test(NAME package.misuse.${compiler}.${name} COMMAND ${CMAKE_COMMAND}
      "-DCOMPILE=${${compiler}};${source}" "-DSENTENCE=${sentence}"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake)
  endforeach()
endfunction()

misuse_test(element "must be trivially copyable" "lb::Flat<std::string> b(shape)" cxx)
misuse_test(rank "does not hold this rank" "lb::Array<lb::Slab2Layout, int, 3> b(shape)" cxx)
misuse_test(indices "a rank-2 view takes (row, column)" "a.view()(0, 0, 0)" cxx)
misuse_test(pitch "has no pitch" "a.pitch_bytes()" cxx)
misuse_test(row "rows are not contiguous" "lb::Sliced<int>(shape).view().row(0)" cxx)
misuse_test(zip "of the same layout" "lb::zip(a, grid)" cxx)

misuse_test(by_value "ignores what the functor returns"
  "lb::for_each(a, [] DEVICE(float x) { return 2 * x; })" cxx nvcc)
misuse_test(by_generic_value "ignores what the functor returns"
  "lb::for_each(a, [] DEVICE(auto x) { return 2 * x; })" cxx nvcc)
misuse_test(by_const_reference "ignores what the functor returns"
  "lb::for_each(grid, [] DEVICE(const float& x) { return 2 * x; })" cxx)
misuse_test(host_functor "calling a __host__ function" "lb::for_each(lb::indexed(a), OnHost{})" nvcc)
misuse_test(function "a function cannot be sent" "lb::for_each(a, halve)" nvcc)
misuse_test(function_combine "a function cannot be sent"
  "lb::reduce_rows(a, lb::reduction(0.f, Same{}, add), out)" nvcc)

misuse_test(integer_sum "an integer would cut" "lb::reduce_rows(a, lb::Sum<int>{}, int_out)" cxx nvcc)
misuse_test(integer_column_sum "an integer would cut"
  "lb::reduce_columns(grid, lb::Sum<long>{}, out)" cxx)
misuse_test(integer_identity "an integer would cut"
  "lb::reduce_rows(a, lb::reduction(0, Same{}, Plus{}), out)" cxx nvcc)
misuse_test(integer_map "an integer would cut" "lb::reduce_rows(a, HalvesIntoInt{}, int_out)" cxx)
misuse_test(integer_out "an integer would cut" "lb::reduce_rows(a, lb::Sum<float>{}, int_out)" cxx)
misuse_test(deduced_identity "must name its return type"
  "lb::reduce_rows(a, DeducedIdentity{}, out)" nvcc)

# What the checks must let through. It is compiled and never run.
add_library(misuse_valid OBJECT valid_on_cpu.cpp)
if(LAYOUTBENCH_CUDA)
  target_sources(misuse_valid PRIVATE valid.cu)
  target_compile_options(misuse_valid PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
endif()
target_compile_options(misuse_valid PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
target_link_libraries(misuse_valid PRIVATE layoutbench::layouts)
layoutbench_target(misuse_valid 17)
if(LAYOUTBENCH_CUDA)
  add_test(NAME misuse.valid_cpp_through_nvcc
    COMMAND ${nvcc} ${CMAKE_CURRENT_SOURCE_DIR}/valid_on_cpu.cpp)
endif()
