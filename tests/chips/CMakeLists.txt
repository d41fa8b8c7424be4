add_executable(lehr-chip-cases chip_cases.cpp)
lehr_configure_target(lehr-chip-cases)
target_compile_options(lehr-chip-cases PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_link_libraries(lehr-chip-cases PRIVATE lehr::core fmt::fmt)
set_target_properties(lehr-chip-cases PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

foreach(chip atmega328p cortex-m0 cortex-m4)
    add_test(NAME chips.${chip} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/chips.py check ${chip}
                                        $<TARGET_FILE:lehr-chip-cases> ${CMAKE_CURRENT_BINARY_DIR}/${chip})
    set_tests_properties(chips.${chip} PROPERTIES TIMEOUT 300)
endforeach()
