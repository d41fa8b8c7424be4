# For ./dev test-drivers.
add_executable(lehr-kernel-sources kernel_sources.cpp)
lehr_configure_target(lehr-kernel-sources)
target_link_libraries(lehr-kernel-sources PRIVATE lehr::core)
set_target_properties(lehr-kernel-sources PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
