lehr_add_sources(lehr_core train.cpp best_networks.cpp budget.cpp classic.cpp error_goal.cpp integer_weights.cpp plan.cpp pretraining.cpp quench.cpp
                 starting_weights.cpp steering.cpp anneal/annealing.cpp anneal/chains.cpp anneal/decay_search.cpp
                 anneal/moves.cpp anneal/schedule.cpp anneal/selection.cpp)
lehr_add_sources(lehr_core backprop/backpropagation.cpp backprop/advice.cpp calibrate.cpp backprop/learning_rate.cpp evolve/cosine_basis.cpp
                 evolve/cosyne.cpp evolve/evolution.cpp free_run_annealing.cpp)
lehr_add_sources(lehr_core race/race.cpp race/blend.cpp race/screening.cpp race/fold_pass.cpp race/lineup.cpp race/recipes.cpp race/validation.cpp)
