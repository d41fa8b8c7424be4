lehr_add_tests(project verbs_test.cpp automatic_test.cpp cyclic_test.cpp drift_test.cpp input_scales_test.cpp library_test.cpp setting_table_test.cpp)
