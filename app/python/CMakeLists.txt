find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# The build folder gets a whole package, which the tests import.
set(package ${PROJECT_BINARY_DIR}/python/lehr)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE module.cpp)
lehr_configure_target(_core)
lehr_add_sources(_core module.cpp models.cpp parts.cpp training.cpp)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
target_compile_definitions(_core PRIVATE LEHR_VERSION="${PROJECT_VERSION}")
target_compile_options(_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

# With a hidden OpenBLAS of its own, Lehr can set its threads without changing those of NumPy or PyTorch.
pkg_get_variable(blas_folder openblas libdir)
find_library(LEHR_STATIC_BLAS libopenblas.a HINTS ${blas_folder} NO_DEFAULT_PATH)
if(LINUX AND LEHR_STATIC_BLAS)
    target_compile_definitions(_core PRIVATE LEHR_HAS_OWN_BLAS)
    target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
    # It has to follow the libraries that call it, and come before the shared one that lehr::core brings.
    target_link_libraries(_core PRIVATE "$<TARGET_FILE:lehr_results>" "$<TARGET_FILE:lehr_core>" ${LEHR_STATIC_BLAS})
endif()
target_link_libraries(_core PRIVATE lehr_results lehr::core)

file(GLOB sources CONFIGURE_DEPENDS lehr/*.py lehr/py.typed)
add_custom_command(OUTPUT ${package}/_keywords.pyi
                   COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}
                   COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_stub.py ${package}
                   DEPENDS _core write_stub.py ${sources})
add_custom_target(lehr_python ALL DEPENDS ${package}/_keywords.pyi)
install(TARGETS _core LIBRARY DESTINATION lehr COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${package}/_keywords.pyi DESTINATION lehr COMPONENT python EXCLUDE_FROM_ALL)
if(LINUX) # See lehr/_opencl.py.
    file(REAL_PATH ${OpenCL_LIBRARY} loader)
    install(FILES ${loader} RENAME libOpenCL.so.1 DESTINATION lehr COMPONENT python EXCLUDE_FROM_ALL)
endif()
