lehr_add_sources(lehr_core optimise.cpp anneal_inputs.cpp gaussian_process.cpp input_space.cpp suggest.cpp wishes.cpp)
