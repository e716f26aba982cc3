add_executable(weft
  command_line.cpp cosim.cpp info.cpp interrupt.cpp json_report.cpp main.cpp progress.cpp route.cpp
  run.cpp text_report.cpp)
target_link_libraries(weft PRIVATE weft::tb CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
set_target_properties(weft PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
