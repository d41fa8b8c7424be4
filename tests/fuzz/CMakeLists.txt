find_package(Qt6 REQUIRED COMPONENTS Core)
find_package(ZLIB REQUIRED)

# One folder of a library, so that a fuzzer does not wait for the trainers and exports to compile.
function(lehr_add_fuzzed_folder library folder)
    get_target_property(sources ${library} SOURCES)
    get_target_property(home ${library} SOURCE_DIR)
    list(TRANSFORM sources PREPEND ${home}/ REGEX "^[^/]")
    list(FILTER sources INCLUDE REGEX "/core/${folder}/.*cpp$")
    list(FILTER sources EXCLUDE REGEX "network_file") # It would bring in the trainers, through the public API.
    add_library(fuzzed_${folder} STATIC)
    lehr_configure_target(fuzzed_${folder})
    lehr_add_sources(fuzzed_${folder} ${sources})
    target_include_directories(fuzzed_${folder} SYSTEM PUBLIC $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_link_libraries(fuzzed_${folder} PUBLIC fmt::fmt ${ARGN})
endfunction()

lehr_add_fuzzed_folder(lehr_core expr)
lehr_add_fuzzed_folder(lehr_core data ${UTF8PROC_LIBRARY})
lehr_add_fuzzed_folder(lehr_core model fuzzed_data fuzzed_expr)
lehr_add_fuzzed_folder(lehr_io io fuzzed_model Qt6::Core QuaZip::QuaZip ZLIB::ZLIB ${LIBCSV_LIBRARY})
target_compile_definitions(fuzzed_io PRIVATE ZLIB_CONST)

function(lehr_add_fuzzer name library)
    add_executable(fuzz_${name})
    lehr_configure_target(fuzz_${name})
    lehr_add_sources(fuzz_${name} ${name}_fuzzer.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE ${library} ${ARGN})
endfunction()

add_library(zip_mutator OBJECT zip_mutator.cpp)
lehr_configure_target(zip_mutator)
target_link_libraries(zip_mutator PRIVATE fuzzed_io)

lehr_add_fuzzer(expression fuzzed_expr)
lehr_add_fuzzer(table fuzzed_io zip_mutator)
lehr_add_fuzzer(project fuzzed_io zip_mutator)
