lehr_add_tests(train annealing_test.cpp api_test.cpp faults_test.cpp starting_weights_test.cpp)
