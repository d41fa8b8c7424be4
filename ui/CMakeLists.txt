find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)

# What draws without a widget, and so serves the command line too.
add_library(lehr_plots STATIC)
lehr_configure_target(lehr_plots)
target_link_libraries(lehr_plots PUBLIC lehr::core Qt6::Gui PRIVATE lehr::io Qt6::Svg)
lehr_add_sources(lehr_plots charts/chart_file.cpp charts/fit_sample.cpp charts/plot_axes.cpp common/text.cpp
                 charts/picture_sheet.cpp common/theme.cpp
                 compare/plots/entry_style.cpp compare/plots/fit_tiles.cpp compare/plots/line_plots.cpp
                 compare/plots/point_plots.cpp compare/plots/study_plots.cpp
                 compare/plots/study_view.cpp compare/plots/ranking_sheet.cpp
                 compare/plots/figure_sheet.cpp compare/plots/front_plot.cpp)

add_library(lehr_ui STATIC)
lehr_configure_target(lehr_ui)
set_target_properties(lehr_ui PROPERTIES AUTOMOC ON)
# The window waits for Qt's painting, not for its own code, which builds much faster like this.
foreach(target lehr_plots lehr_ui)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
endforeach()
target_link_libraries(lehr_ui PUBLIC lehr::core lehr::io lehr_plots Qt6::Widgets PRIVATE Qt6::Charts)

lehr_add_sources(lehr_ui
    common/advice.cpp common/background_task.cpp common/card.cpp common/card_splitter.cpp common/dialog_buttons.cpp
    common/save_file.cpp common/text_table.cpp common/figure.cpp common/flat_controls.cpp common/label.cpp
    common/link_button.cpp common/list_view.cpp
    common/messages.cpp common/segmented_switch.cpp common/selected_rows.cpp common/style.cpp
    document/column_edits.cpp document/commands.cpp document/document.cpp document/layer_edits.cpp
    document/run_command.cpp document/training_controller.cpp document/wording.cpp
    help/first_hints.cpp help/manual_window.cpp)
lehr_add_sources(lehr_ui
    canvas/network_canvas.cpp canvas/network_canvas_input.cpp canvas/network_layout.cpp canvas/network_painter.cpp
    canvas/network_sketch.cpp canvas/neuron_faces.cpp
    charts/activation_plot.cpp charts/chart_export.cpp charts/fit_plot.cpp charts/history_chart.cpp charts/legend.cpp
    charts/chart_navigator.cpp charts/confusion_painter.cpp charts/history_view.cpp charts/plot_widget.cpp
    charts/series_plot.cpp)
lehr_add_sources(lehr_ui
    panels/activation_panel.cpp panels/column_model.cpp panels/data_panel.cpp panels/devices_panel.cpp
    panels/fit_panel.cpp panels/run_model.cpp panels/runs_panel.cpp panels/settings_form.cpp panels/training_panel.cpp
    panels/column_list.cpp panels/history_panel.cpp panels/network_panel.cpp panels/trainer_advice.cpp
    panels/settings_dialog.cpp panels/note_row.cpp panels/verdict_panel.cpp)
lehr_add_sources(lehr_ui
    results/results_page.cpp results/report.cpp results/report_page.cpp results/response_plot.cpp
    results/curve_sheet.cpp results/run_results.cpp results/table_view.cpp results/what_if_panel.cpp
    results/search_dialog.cpp results/search_form.cpp results/threshold_panel.cpp
    export/apply_dialog.cpp export/chip_list.cpp export/column_mapping.cpp export/export_dialog.cpp export/interval_list.cpp)
lehr_add_sources(lehr_ui
    rows/rows_page.cpp rows/row_model.cpp rows/row_view.cpp results/contour_panel.cpp results/contour_plot.cpp
    results/residual_card.cpp results/scenario_list.cpp results/side_by_side_dialog.cpp results/what_if_figure.cpp)
lehr_add_sources(lehr_ui
    compare/compare_page.cpp compare/entries_panel.cpp compare/rules_panel.cpp compare/shrink_dialog.cpp
    compare/study_chart.cpp compare/study_export.cpp compare/study_session.cpp compare/study_table.cpp
    compare/figure_dialog.cpp)
lehr_add_sources(lehr_ui
    window/main_window.cpp window/project_files.cpp window/run_controls.cpp window/status_line.cpp
    window/autosave.cpp window/model_actions.cpp window/table_import.cpp window/train_page.cpp
    dialogs/formula_dialog.cpp dialogs/paint_area.cpp dialogs/paint_dialog.cpp dialogs/reading_form.cpp
    dialogs/derive_dialog.cpp dialogs/import_dialog.cpp dialogs/preview_model.cpp)

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(lehr_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}/docs FILES ${manual})
