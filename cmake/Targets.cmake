# Settings that every target of the project shares.
function(lehr_configure_target target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${LEHR_WARNINGS_AS_ERRORS}
                                               UNITY_BUILD_MODE GROUP)
    # Parsing Qt, Eigen and GoogleTest is most of the cost of compiling and linting, so a folder pays it once.
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                                                 -Wno-missing-field-initializers)
    endif()
    # GCC 12 reports overlap inside std::string's own operator+ (GCC bug 105329).
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# So that a static library can go into a shared one, such as a Python module, and still inline its own functions.
function(lehr_make_position_independent target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
endfunction()

# Adds files to a target. The sources of one call are compiled as one unit, named after the first.
function(lehr_add_sources target first)
    target_sources(${target} PRIVATE ${first} ${ARGN})
    cmake_path(ABSOLUTE_PATH first OUTPUT_VARIABLE group)
    cmake_path(RELATIVE_PATH group BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${first} ${ARGN} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
endfunction()
