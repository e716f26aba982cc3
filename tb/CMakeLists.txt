weft_add_layer(tb
  SOURCES flow_order.cpp footprint.cpp lockstep.cpp recorder.cpp run.cpp saturation.cpp
          scoreboard.cpp simulation.cpp sink_monitor.cpp survey.cpp testbench.cpp
          settings/graph_keys.cpp settings/keys.cpp settings/settings.cpp settings/toml_file.cpp
          traffic/destinations.cpp traffic/directed_traffic.cpp traffic/random_traffic.cpp
          traffic/workload.cpp
          verilator/block_builder.cpp verilator/build_cache.cpp verilator/process.cpp
          verilator/rtl_block.cpp verilator/rtl_engine.cpp verilator/rtl_module.cpp
  PUBLIC weft::fast weft::metrics weft::systemc weft::waves
  PRIVATE Boost::filesystem Threads::Threads tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})

# The bridge is compiled at run time, with each Verilated block, so the library holds its text.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  verilator/bridge/block_api.h verilator/bridge/bridge.cpp)
file(READ verilator/bridge/block_api.h WEFT_BLOCK_API_TEXT)
file(READ verilator/bridge/bridge.cpp WEFT_BRIDGE_TEXT)
configure_file(verilator/bridge_text.h.in bridge_text.h @ONLY)
target_include_directories(weft_tb PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
