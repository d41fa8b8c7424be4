find_package(nlohmann_json REQUIRED)

add_library(lehr_results STATIC)
lehr_configure_target(lehr_results)
lehr_make_position_independent(lehr_results)
lehr_add_sources(lehr_results run_json.cpp study_json.cpp)
# Nothing here is hot, and optimising the JSON library is slow.
target_compile_options(lehr_results PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_link_libraries(lehr_results PUBLIC lehr::core nlohmann_json::nlohmann_json)
