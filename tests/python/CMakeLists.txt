file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME python.${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/python.sh -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(python.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache;PYTHONPATH=${PROJECT_BINARY_DIR}/python;LEHR_CLI=$<TARGET_FILE:lehr-cli>")
endforeach()
set_tests_properties(python.test_installing PROPERTIES LABELS slow TIMEOUT 3000)
