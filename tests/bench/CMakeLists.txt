add_executable(lehr-measure)
lehr_configure_target(lehr-measure)
lehr_add_sources(lehr-measure measure.cpp)
target_link_libraries(lehr-measure PRIVATE lehr::core lehr_opencl fmt::fmt)
