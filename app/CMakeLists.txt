find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

add_library(lehr_driver_trial OBJECT)
lehr_configure_target(lehr_driver_trial)
lehr_add_sources(lehr_driver_trial driver_trial.cpp pocl_cache.cpp)
target_link_libraries(lehr_driver_trial PRIVATE lehr::core Qt6::Core)

add_subdirectory(cli)

add_executable(lehr WIN32 main.cpp)
lehr_configure_target(lehr)
set_target_properties(lehr PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(lehr PRIVATE LEHR_VERSION="${PROJECT_VERSION}")
target_link_libraries(lehr PRIVATE lehr_driver_trial lehr_ui)
qt_add_resources(lehr icon PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/lehr.svg)
