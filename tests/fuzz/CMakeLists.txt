find_package(Qt6 REQUIRED COMPONENTS Core)

function(lehr_add_fuzzer name)
    add_executable(fuzz_${name})
    lehr_configure_target(fuzz_${name})
    lehr_add_sources(fuzz_${name} ${name}_fuzzer.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE fmt::fmt ${ARGN})
endfunction()

add_library(zip_mutator OBJECT zip_mutator.cpp)
lehr_configure_target(zip_mutator)
target_link_libraries(zip_mutator PUBLIC lehr::io Qt6::Core)

lehr_add_fuzzer(expression lehr::core)
lehr_add_fuzzer(table zip_mutator)
lehr_add_fuzzer(project zip_mutator)
