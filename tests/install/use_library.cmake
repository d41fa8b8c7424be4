# Builds and runs the README's example as another project would, with Qt hidden; then, with Qt, saves and loads.
set(work ${build}/tests/install/${way})
file(REMOVE_RECURSE ${work})

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build_and_run program)
    run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/consumer -B build -G Ninja -DCMAKE_CXX_COMPILER=${compiler}
        -DCMAKE_CXX_FLAGS=${flags} -DEXAMPLE=${work}/example.cpp ${origin} ${ARGN})
    run(${CMAKE_COMMAND} --build build --target ${program})
    run(${work}/build/${program})
endfunction()

file(READ ${source}/README.md readme)
if(NOT readme MATCHES "```cpp\n([^`]+)```")
    message(FATAL_ERROR "README.md has no C++ example.")
endif()
file(WRITE ${work}/example.cpp "${CMAKE_MATCH_1}")

if(way STREQUAL "installed")
    run(${CMAKE_COMMAND} --install ${build} --component library --prefix ${work}/prefix)
    set(origin -DCMAKE_PREFIX_PATH=${work}/prefix)
else()
    execute_process(COMMAND git -C ${source} rev-parse HEAD OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
    set(origin -DREPOSITORY=file://${source} -DCOMMIT=${commit})
endif()

build_and_run(example -DLEHR_WITH_QT=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON)
build_and_run(plugin_host)
if(with_qt)
    build_and_run(save_and_load -DLEHR_WITH_QT=ON -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=OFF)
endif()
