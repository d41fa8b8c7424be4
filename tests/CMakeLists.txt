find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

set(LEHR_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Public test data; tests that read it skip without it")

add_library(process_setup OBJECT support/process_setup.cpp)
lehr_configure_target(process_setup)
target_link_libraries(process_setup PUBLIC lehr::core)

# A GoogleTest program NAME_tests from the given sources. Its suites named Slow* get the label slow.
function(lehr_add_tests name)
    add_executable(${name}_tests)
    lehr_configure_target(${name}_tests)
    lehr_add_sources(${name}_tests ${ARGN})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_compile_options(${name}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>) # Halves the build time.
    target_compile_definitions(${name}_tests PRIVATE LEHR_SHARED_DIR="${LEHR_SHARED_DIR}"
                                                     LEHR_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name}_tests PRIVATE process_setup fmt::fmt GTest::gmock GTest::gtest_main)
    set(environment ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST TEST_FILTER -Slow*
                         PROPERTIES TIMEOUT 300 ${environment})
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST TEST_FILTER Slow*
                         PROPERTIES TIMEOUT 900 LABELS slow ${environment})
endfunction()

add_subdirectory(expr)
add_subdirectory(data)
add_subdirectory(model)
add_subdirectory(export)
add_subdirectory(compute)
add_subdirectory(train)
add_subdirectory(bench)
add_subdirectory(install)
add_subdirectory(released)
add_subdirectory(backprop)
add_subdirectory(oclgrind)
add_subdirectory(drivers)
add_subdirectory(study)
add_subdirectory(project)
if(LEHR_WITH_QT)
    add_subdirectory(io)
    add_subdirectory(cli)
    add_subdirectory(ui)
endif()
if(LEHR_BUILD_FUZZERS)
    add_subdirectory(fuzz)
endif()
