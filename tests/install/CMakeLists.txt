foreach(way installed fetched)
    add_test(NAME install.${way}
             COMMAND ${CMAKE_COMMAND} -Dway=${way} -Dsource=${PROJECT_SOURCE_DIR} -Dbuild=${PROJECT_BINARY_DIR}
                     -Dwith_qt=${LEHR_WITH_QT} -Dcompiler=${CMAKE_CXX_COMPILER} "-Dflags=${CMAKE_CXX_FLAGS}"
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/use_library.cmake)
    set_tests_properties(install.${way} PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
endforeach()
set_tests_properties(install.fetched PROPERTIES LABELS slow) # It compiles the library again.
