# Makes text files available to a target's sources: `#include "embedded/NAME.inc"` is a string_view literal
# expression that holds the file NAME.
function(lehr_embed target)
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        cmake_path(GET file FILENAME name)
        file(READ ${file} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
        set(literal "std::string_view(\"${escaped}\")")
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.inc CONTENT "@literal@\n" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
