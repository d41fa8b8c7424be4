lehr_add_sources(lehr_core run_study.cpp inference_cost.cpp plan_study.cpp preparation.cpp ranking.cpp run_queue.cpp
                 shrink.cpp study_csv.cpp study_split.cpp study_text.cpp)
lehr_add_sources(lehr_core comparison.cpp single_trials.cpp ranking_table.cpp discover/audition.cpp discover/discover.cpp discover/formula.cpp
                 discover/gene_pool.cpp error_bounds.cpp prune.cpp size_entry.cpp)
