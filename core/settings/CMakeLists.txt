lehr_add_sources(lehr_core setting_table.cpp repeat_command.cpp setting_checks.cpp setting_text.cpp)
