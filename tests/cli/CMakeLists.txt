find_package(Qt6 REQUIRED COMPONENTS Core)
find_package(nlohmann_json REQUIRED)

lehr_add_tests(cli cli_fixture.cpp bad_input_test.cpp devices_test.cpp failures_test.cpp
               cases_test.cpp compare_test.cpp export_test.cpp idx_test.cpp reading_test.cpp methods_test.cpp released_test.cpp stacking_test.cpp train_test.cpp
               honest_scores_test.cpp lost_work_test.cpp new_tables_test.cpp private_rows_test.cpp
               intervals_test.cpp knowledge_test.cpp optimise_test.cpp firmware_test.cpp logs_test.cpp after_the_fit_test.cpp)
add_dependencies(cli_tests lehr-cli)
target_compile_definitions(cli_tests PRIVATE LEHR_CLI="$<TARGET_FILE:lehr-cli>")
target_link_libraries(cli_tests PRIVATE Qt6::Core nlohmann_json::nlohmann_json)

add_library(broken_driver MODULE broken_driver.cpp)
lehr_configure_target(broken_driver)
add_dependencies(cli_tests broken_driver)
target_compile_definitions(cli_tests PRIVATE LEHR_BROKEN_DRIVER="$<TARGET_FILE:broken_driver>")
