lehr_add_sources(lehr_core topology.cpp design.cpp loss.cpp metrics.cpp names.cpp prediction.cpp predictions_csv.cpp
                 project.cpp reference.cpp verdict.cpp)
lehr_add_sources(lehr_core linear_fit.cpp)
