# Runs the kernels' tests on a simulated device, which reports races, stray accesses, divergent barriers and misuse of
# the API, and enforces the limits given.
find_program(LEHR_OCLGRIND oclgrind)

function(lehr_add_oclgrind_test name program filter group_size local_bytes)
    # Unoptimised: the optimiser makes 4-bit integers of some indices, and Oclgrind 21.10 then gives wrong results.
    # Not inlined: that leaves an intrinsic which it does not know.
    add_test(NAME oclgrind.${name}
             COMMAND ${LEHR_OCLGRIND} --data-races --check-api --max-errors 10
                     --build-options "-cl-opt-disable -Dalways_inline="
                     --max-wgsize ${group_size} --local-mem-size ${local_bytes}
                     $<TARGET_FILE:${program}_tests> --gtest_filter=${filter})
    # Oclgrind leaves the exit status as it is.
    set_tests_properties(oclgrind.${name} PROPERTIES LABELS "${ARGN}" TIMEOUT 3600
        FAIL_REGULAR_EXPRESSION "Kernel: ;OpenCL runtime error;OCLGRIND FATAL;Running 0 tests"
        ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
    if(NOT LEHR_OCLGRIND)
        set_tests_properties(oclgrind.${name} PROPERTIES DISABLED ON)
    endif()
endfunction()

lehr_add_oclgrind_test(guided compute */SmallGpuErrorRate 64 16384)
lehr_add_oclgrind_test(matrix backprop */SmallGpu 64 16384)
lehr_add_oclgrind_test(small_gpu compute */SmallGpuGeneral 64 16384 slow)
lehr_add_oclgrind_test(gpu compute */Gpu* 256 49152 slow)
lehr_add_oclgrind_test(gpu_matrix backprop */Gpu* 256 49152 slow)
