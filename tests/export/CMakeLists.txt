lehr_add_tests(export export_test.cpp c_headers_test.cpp consumers_test.cpp export_cases.cpp predictor_test.cpp)
target_link_libraries(export_tests PRIVATE lehr_opencl)
target_compile_definitions(export_tests PRIVATE LEHR_EXPORTS_DIR="${CMAKE_CURRENT_BINARY_DIR}/written")
