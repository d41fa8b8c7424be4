lehr_add_sources(lehr_core distil.cpp training_job.cpp verbs.cpp scoring_verbs.cpp lost_work.cpp)
lehr_add_sources(lehr_core project_parts.cpp npy.cpp stored_arrays.cpp version_1.cpp)
