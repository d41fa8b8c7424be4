lehr_add_tests(compute guided_test.cpp general_program_test.cpp hardware_test.cpp quench_test.cpp rbm_test.cpp
               balancer_test.cpp blind_test.cpp file_cache_test.cpp classic_test.cpp
               engine_cases.cpp nearest_row_test.cpp operations_test.cpp program_cache_test.cpp wide_loops_test.cpp)
target_link_libraries(compute_tests PRIVATE lehr_opencl)
target_link_libraries(compute_tests PRIVATE Eigen3::Eigen)
target_compile_definitions(compute_tests PRIVATE EIGEN_USE_BLAS) # As in the core, whose instances it shares.
