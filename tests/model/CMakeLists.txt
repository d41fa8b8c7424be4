lehr_add_tests(model reference_test.cpp insight_test.cpp metrics_test.cpp prediction_test.cpp settings_test.cpp
               verdict_test.cpp)
