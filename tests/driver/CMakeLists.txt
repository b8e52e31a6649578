# The whole driver on the strict model, with some of the real kernels.
driver_test_program(driver
  budget_test.cpp faults_test.cpp reference_test.cpp run_test.cpp survey_test.cpp verdict_test.cpp
  watch_test.cpp)
target_link_libraries(driver_test PRIVATE survey_parts)

add_library(fake_nvml MODULE fake_nvml.cpp)
add_dependencies(driver_test fake_nvml)
target_compile_definitions(driver_test PRIVATE FAKE_NVML="$<TARGET_FILE:fake_nvml>")

# Every real kernel for every type, on every layout that the host back end has.
foreach(type char i32 f32 f64 c64)
  foreach(shape 70x37 5x7x9 300x0..40 30x0..6x0..9 3x0..9000 0x0)
    add_test(NAME driver.host.${type}.${shape} COMMAND layoutbench
      --backend host --type ${type} --shape ${shape} --kernels all --profile)
    set_tests_properties(driver.host.${type}.${shape} PROPERTIES
      PASS_REGULAR_EXPRESSION "Verdict: " FAIL_REGULAR_EXPRESSION "FAILED")
  endforeach()
endforeach()

add_test(NAME driver.survey COMMAND survey 30x0..9/f64)
set_tests_properties(driver.survey PROPERTIES
  PASS_REGULAR_EXPRESSION "30x0..9,f64,[0-9]+,sliced,spmv_scattered,.*24 pairs on ")
add_test(NAME driver.survey_of_some_kernels COMMAND survey --kernels fill,find 30x0..9/char)
set_tests_properties(driver.survey_of_some_kernels PROPERTIES
  PASS_REGULAR_EXPRESSION "sliced,find,.*\n8 pairs on ")
# A file's name stays text in the CSV, and its words also run in the layouts of rank 2.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/=a,b.txt" "one two\nthree\n")
add_test(NAME driver.survey_of_a_file COMMAND survey
  --kernels find --format tokens --repeat-to 1400 --input "=a,b.txt")
set_tests_properties(driver.survey_of_a_file PROPERTIES
  PASS_REGULAR_EXPRESSION "\n\"file:=a,b.txt\",char,1400,slab2,find,.*,slab3,find,")

if(TARGET CUDA::nvtx3)
  add_library(nvtx_recorder MODULE nvtx_recorder.cpp)
  target_link_libraries(nvtx_recorder PRIVATE CUDA::nvtx3)
  add_test(NAME driver.nvtx COMMAND layoutbench --backend host --shape 9x9 --layouts flat
    --variants tuned --kernels scale --benchmark_repetitions=1)
  # One case and no more: the life cycles that predict its cost have no ranges.
  set(phases "<alloc><upload><first_touch><kernel:scale><warm:scale><download><free>")
  set_tests_properties(driver.nvtx PROPERTIES
    ENVIRONMENT NVTX_INJECTION64_PATH=$<TARGET_FILE:nvtx_recorder>
    PASS_REGULAR_EXPRESSION "domain layoutbench: <flat:tuned${phases}>Host back end")
endif()

if(LAYOUTBENCH_CUDA)
  add_library(old_driver MODULE old_driver.cpp)
  set_target_properties(old_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
    LIBRARY_OUTPUT_DIRECTORY old_driver)
  add_test(NAME driver.old_driver COMMAND layoutbench --shape 9x9)
  set_tests_properties(driver.old_driver PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:old_driver>
    PASS_REGULAR_EXPRESSION "The driver supports CUDA 10.2 .* update the NVIDIA driver")
endif()
