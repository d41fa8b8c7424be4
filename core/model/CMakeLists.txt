lehr_add_sources(lehr_core topology.cpp)
