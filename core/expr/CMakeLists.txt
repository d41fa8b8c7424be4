lehr_add_sources(lehr_core expression.cpp analysis.cpp derivative.cpp diagnosis.cpp functions.cpp graph.cpp graph_rules.cpp
                 lexer.cpp parser.cpp presets.cpp spelling.cpp tape.cpp)
