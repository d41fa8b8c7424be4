lehr_add_sources(lehr_core answers.cpp carried_roles.cpp confusion.cpp course.cpp importance.cpp learned_curves.cpp made_tables.cpp neuron_survey.cpp
                 roc.cpp row_selection.cpp what_if.cpp)
lehr_add_sources(lehr_core input_relations.cpp drift.cpp row_sheet.cpp side_by_side.cpp side_by_side_cells.cpp)
