lehr_add_tests(expr expression_test.cpp analysis_test.cpp derivative_test.cpp parser_test.cpp)
