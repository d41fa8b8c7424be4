find_package(Qt6 REQUIRED COMPONENTS Core)

lehr_add_tests(io dialect_test.cpp large_table_test.cpp project_file_test.cpp random_dialect_test.cpp
               real_files_test.cpp source_test.cpp accounting_test.cpp model_reading_test.cpp)
target_link_libraries(io_tests PRIVATE lehr::io Qt6::Core)
