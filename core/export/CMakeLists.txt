find_package(nlohmann_json 3.11 REQUIRED)
# A current protobuf must be found by its own package, which Debian 12 lacks.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
endif()
find_package(ONNX REQUIRED)
if(TARGET ONNX::onnx_proto)
    target_link_libraries(lehr_core PRIVATE ONNX::onnx_proto)
else()
    target_link_libraries(lehr_core PRIVATE onnx_proto)
endif()
target_link_libraries(lehr_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> protobuf::libprotobuf)
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
target_include_directories(lehr_core SYSTEM PRIVATE ${XLSXWRITER_INCLUDE_DIR})
target_link_libraries(lehr_core PRIVATE ${XLSXWRITER_LIBRARY})

lehr_add_sources(lehr_core export.cpp c_frame.cpp c_function.cpp c_group.cpp c_syntax.cpp c_header.cpp device_function.cpp equations.cpp export_plan.cpp
                 formula.cpp json_model.cpp literals.cpp onnx_graph.cpp onnx_model.cpp python_module.cpp
                 spreadsheet_cells.cpp stored_layer.cpp symbol_name.cpp)
lehr_add_sources(lehr_core matlab_function.cpp page/web_page.cpp workbook/model_workbook.cpp workbook/network_sheets.cpp
                 workbook/xlsx_file.cpp)
lehr_add_sources(lehr_core integer/program.cpp integer/approximation.cpp integer/compiler.cpp integer/integer_header.cpp
                 integer/integer_layer.cpp integer/integer_model.cpp integer/program_builder.cpp
                 integer/value_survey.cpp chip/arduino.cpp chip/chip_cost.cpp chip/float_tally.cpp
                 chip/integer_tally.cpp)

file(GLOB routines CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/firmware/*.c)
lehr_embed(lehr_core ${routines} chip/prices.json page/page.html page/page.css page/model.js page/page.js)
