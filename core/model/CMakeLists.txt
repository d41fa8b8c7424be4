lehr_add_sources(lehr_core topology.cpp input_stage.cpp plan_input_stage.cpp design.cpp model.cpp loss.cpp metrics.cpp names.cpp prediction.cpp predictions_csv.cpp
                 project.cpp reference.cpp verdict.cpp headline.cpp energy_units.cpp)
lehr_add_sources(lehr_core linear_fit.cpp intervals.cpp monotonic.cpp)
lehr_add_sources(lehr_core chance.cpp)
