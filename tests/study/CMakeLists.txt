lehr_add_tests(study study_test.cpp growth_test.cpp ranking_test.cpp run_queue_test.cpp)
