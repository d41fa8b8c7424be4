lehr_add_tests(model reference_test.cpp metrics_test.cpp prediction_test.cpp settings_test.cpp)
