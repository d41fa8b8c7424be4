find_package(nlohmann_json 3.11 REQUIRED)
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
target_link_libraries(lehr_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> onnx_proto protobuf::libprotobuf)

lehr_add_sources(lehr_core export.cpp c_function.cpp c_group.cpp c_syntax.cpp c_header.cpp device_function.cpp equations.cpp export_plan.cpp
                 formula.cpp json_model.cpp literals.cpp onnx_graph.cpp onnx_model.cpp python_module.cpp
                 stored_layer.cpp symbol_name.cpp)
