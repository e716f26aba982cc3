find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp */*_test.cpp)
add_executable(weft_tests ${sources} fuzz/readers.cpp)
weft_unite_by_folder(weft_tests)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(weft_tests PRIVATE .)
target_link_libraries(weft_tests PRIVATE weft::tlm Boost::iostreams Catch2::Catch2
  nlohmann_json::nlohmann_json)
target_compile_definitions(weft_tests PRIVATE SC_INCLUDE_DYNAMIC_PROCESSES
  WEFT_CATCH_VERSION=${Catch2_VERSION_MAJOR}
  WEFT_PROGRAM_FOLDER="$<TARGET_FILE_DIR:weft>"
  WEFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  WEFT_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  WEFT_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
# Optimising the tests themselves would take longer than running them.
target_compile_options(weft_tests PRIVATE -Og)
add_dependencies(weft_tests weft weft_lockstep_example weft_program_example)
set(WEFT_TEST_SECONDS 600 CACHE STRING "How long one test may take")
# A process for each test, since SystemC elaborates once.
catch_discover_tests(weft_tests PROPERTIES TIMEOUT ${WEFT_TEST_SECONDS})

add_subdirectory(../rtl/formal proofs)

add_test(NAME mutation_sample
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/mutate --weft $<TARGET_FILE:weft> --sample 6 --jobs 1)
set_tests_properties(mutation_sample PROPERTIES
  ENVIRONMENT WEFT_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache TIMEOUT 600)

# Only clang can link this, as scripts/sanitize has it do.
add_executable(weft_fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp fuzz/readers.cpp)
target_include_directories(weft_fuzzer PRIVATE .)
target_link_libraries(weft_fuzzer PRIVATE -fsanitize=fuzzer weft::tb Boost::iostreams)

add_executable(weft_bench bench/benchmark.cpp)
target_link_libraries(weft_bench PRIVATE weft::tb)
target_compile_definitions(weft_bench PRIVATE WEFT_PROGRAM="$<TARGET_FILE:weft>"
  WEFT_EXAMPLE_SWITCH="${PROJECT_SOURCE_DIR}/examples/switches/axis_switch.sv")
set_target_properties(weft_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(weft_bench weft)

add_executable(weft_tlm_bench bench/tlm_benchmark.cpp)
target_link_libraries(weft_tlm_bench PRIVATE weft::tlm)
set_target_properties(weft_tlm_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(weft_fnn_bench bench/fnn_benchmark.cpp)
target_link_libraries(weft_fnn_bench PRIVATE weft::fnn)
set_target_properties(weft_fnn_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The bridge is compiled at run time. This target is for checking it ahead of that, with a switch.
set(verilated ${CMAKE_CURRENT_BINARY_DIR}/verilated)
file(GLOB rtl_files ${PROJECT_SOURCE_DIR}/rtl/*.sv)
find_package(verilator REQUIRED)
add_custom_command(OUTPUT ${verilated}/Vblock.h
  COMMAND ${VERILATOR_BIN} --cc --prefix Vblock --Mdir ${verilated} --top-module weft_switch2x2
          --trace ${rtl_files}
  DEPENDS ${rtl_files} VERBATIM)
file(CONFIGURE OUTPUT ${verilated}/block_pins.h CONTENT [[
template <class Visit> void each_input(Vblock& block, Visit visit) {
  visit(block.valid_i), visit(block.user_i);
}
template <class Visit> void each_output(Vblock& block, Visit visit) {
  visit(block.valid_o), visit(block.user_o);
}
template <class Visit> void each_setting(Vblock& block, Visit visit) { visit(block.route_i); }
]])
set(CMAKE_UNITY_BUILD OFF)
add_library(weft_bridge_check OBJECT ../tb/verilator/bridge/bridge.cpp ${verilated}/Vblock.h)
target_compile_definitions(weft_bridge_check PRIVATE VM_TRACE=1)
target_include_directories(weft_bridge_check SYSTEM PRIVATE
  ${verilated} ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)
