find_package(CLI11 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Core)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(lehr-cli)
lehr_configure_target(lehr-cli)
lehr_add_sources(lehr-cli main.cpp arguments.cpp checkpoint.cpp
                 files.cpp interruption.cpp outputs.cpp progress_line.cpp
                 settings.cpp text_table.cpp)
lehr_add_sources(lehr-cli console.cpp devices.cpp evaluate.cpp export.cpp inspect.cpp optimise.cpp predict.cpp report.cpp side_by_side_report.cpp train.cpp)
lehr_add_sources(lehr-cli compare.cpp shrink.cpp study_charts.cpp study_command.cpp)
lehr_add_sources(lehr-cli parser.cpp) # Alone, since CLI11 is slow to compile and this file seldom changes.
target_compile_definitions(lehr-cli PRIVATE LEHR_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising CLI11 and the JSON library is slow.
target_compile_options(lehr-cli PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_link_libraries(lehr-cli PRIVATE lehr_driver_trial lehr_plots lehr_results)
target_link_libraries(lehr-cli PRIVATE lehr::core lehr::io Qt6::Core CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
