add_executable(weft_lockstep_example lockstep/main.cpp)
target_link_libraries(weft_lockstep_example PRIVATE weft::tb)
set_target_properties(weft_lockstep_example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

weft_add_suite(example_suite suite.toml SHARDS 2)
set_tests_properties(example_suite.1 example_suite.2 PROPERTIES
  ENVIRONMENT WEFT_CACHE=${PROJECT_BINARY_DIR}/tests/cache)
