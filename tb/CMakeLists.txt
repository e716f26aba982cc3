file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /bridge/bridge.cpp$)
weft_add_layer(tb
  SOURCES ${sources}
  PUBLIC weft::fast weft::metrics weft::systemc weft::waves
  PRIVATE Boost::filesystem nlohmann_json::nlohmann_json Threads::Threads
          tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})

# The bridge is compiled at run time, with each Verilated block, so the library holds its text.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  verilator/bridge/block_api.h verilator/bridge/bridge.cpp)
file(READ verilator/bridge/block_api.h WEFT_BLOCK_API_TEXT)
file(READ verilator/bridge/bridge.cpp WEFT_BRIDGE_TEXT)
configure_file(verilator/bridge_text.h.in bridge_text.h @ONLY)
target_include_directories(weft_tb PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
