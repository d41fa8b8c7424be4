find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
target_include_directories(lehr_core SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})

lehr_add_sources(lehr_core expression.cpp analysis.cpp derivative.cpp diagnosis.cpp functions.cpp graph.cpp graph_rules.cpp
                 dialects.cpp family.cpp from_chars.cpp learn_clause.cpp lexer.cpp parser.cpp presets.cpp printer.cpp spelling.cpp tape.cpp)
