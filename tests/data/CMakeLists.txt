lehr_add_tests(data dataset_test.cpp exclusions_test.cpp encode_table_test.cpp split_test.cpp leaks_test.cpp level_binder_test.cpp treatments_test.cpp)
