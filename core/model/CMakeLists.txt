lehr_add_sources(lehr_core topology.cpp design.cpp loss.cpp names.cpp reference.cpp training_options.cpp)
lehr_add_sources(lehr_core linear_fit.cpp)
