find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
target_include_directories(lehr_core SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(lehr_core PRIVATE ${UTF8PROC_LIBRARY})

lehr_add_sources(lehr_core dataset.cpp bound_feature.cpp column_summary.cpp encode_table.cpp encoding.cpp examples.cpp
                 fit_feature.cpp levels.cpp level_binder.cpp match_columns.cpp run_rows.cpp stacking.cpp table.cpp text.cpp transform.cpp)
lehr_add_sources(lehr_core roles.cpp row_weights.cpp doubts.cpp equal_rows.cpp split.cpp suspicion.cpp target_copies.cpp time_order.cpp
                 column_habits.cpp timeline.cpp treatments.cpp)
lehr_add_sources(lehr_core domain.cpp column_formula.cpp derived_inputs.cpp describe_domain.cpp directions.cpp row_clusters.cpp choose_lags.cpp
                 exclusions.cpp row_condition.cpp column_units.cpp column_renames.cpp add_columns.cpp)
lehr_embed(lehr_core ${PROJECT_SOURCE_DIR}/resources/examples/cars.csv
           ${PROJECT_SOURCE_DIR}/resources/examples/penguins.csv)
