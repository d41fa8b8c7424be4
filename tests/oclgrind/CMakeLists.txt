# Runs the kernels' tests on a simulated device, which reports races, stray accesses, divergent barriers and misuse of
# the API, and enforces the limits given. Oclgrind is looked for when a test runs, so it may be installed at any time.

function(lehr_add_oclgrind_test name program filter group_size local_bytes)
    # Unoptimised: the optimiser makes 4-bit integers of some indices, and Oclgrind 21.10 then gives wrong results.
    # Not inlined: that leaves an intrinsic which it does not know.
    add_test(NAME oclgrind.${name}
             COMMAND sh -c "command -v oclgrind >/dev/null || exit 77; exec oclgrind \"$@\"" oclgrind
                     --data-races --check-api --max-errors 10
                     --build-options "-cl-opt-disable -Dalways_inline="
                     --max-wgsize ${group_size} --local-mem-size ${local_bytes}
                     $<TARGET_FILE:${program}_tests> --gtest_filter=${filter})
    # Oclgrind leaves the exit status as it is.
    set_tests_properties(oclgrind.${name} PROPERTIES LABELS "${ARGN}" TIMEOUT 3600 SKIP_RETURN_CODE 77
        FAIL_REGULAR_EXPRESSION "Kernel: ;OpenCL runtime error;OCLGRIND FATAL;Running 0 tests"
        ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
endfunction()

lehr_add_oclgrind_test(guided compute */SmallGpuErrorRate 64 16384)
lehr_add_oclgrind_test(scales compute *Guided*/GpuScales 256 49152)
lehr_add_oclgrind_test(quench compute *Quench*/GpuLinear 256 49152)
lehr_add_oclgrind_test(matrix backprop */SmallGpu 64 16384)
lehr_add_oclgrind_test(small_gpu compute */SmallGpuGeneral 64 16384 slow)
lehr_add_oclgrind_test(gpu compute */Gpu* 256 49152 slow)
lehr_add_oclgrind_test(general compute */AnyGpuScales:*/AnyGpuRegisters 256 49152 slow)
lehr_add_oclgrind_test(gpu_matrix backprop */Gpu* 256 49152 slow)
