add_executable(readme_program readme_program.cpp)
lehr_configure_target(readme_program)
set_target_properties(readme_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(readme_program PRIVATE lehr::core)
add_test(NAME released.ReadmeProgram COMMAND readme_program)
set_tests_properties(released.ReadmeProgram PROPERTIES PASS_REGULAR_EXPRESSION "is about 0\\.(49|50)"
                                                       ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
