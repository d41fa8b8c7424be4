lehr_add_sources(lehr_core expression.cpp analysis.cpp derivative.cpp diagnosis.cpp functions.cpp graph.cpp graph_rules.cpp
                 dialects.cpp family.cpp learn_clause.cpp lexer.cpp parser.cpp presets.cpp printer.cpp spelling.cpp tape.cpp)
