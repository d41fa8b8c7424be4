find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Test)

# GoogleTest names and runs the tests, as everywhere else; Qt Test supplies the mouse, the keys and the waiting.
lehr_add_tests(ui window_fixture.cpp canvas_test.cpp files_test.cpp panels_test.cpp training_test.cpp
               compare_test.cpp export_test.cpp images_test.cpp import_test.cpp recovery_test.cpp results_test.cpp
               workbench_test.cpp help_test.cpp jobs_test.cpp search_test.cpp next_week_test.cpp)
target_link_libraries(ui_tests PRIVATE lehr_ui Qt6::Charts Qt6::Test)
target_compile_definitions(ui_tests PRIVATE LEHR_CLI_PATH="$<TARGET_FILE:lehr-cli>")
add_dependencies(ui_tests lehr-cli)

add_executable(frame_bench EXCLUDE_FROM_ALL frame_bench.cpp)
lehr_configure_target(frame_bench)
target_link_libraries(frame_bench PRIVATE lehr_ui process_setup)
