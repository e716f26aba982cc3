weft_add_layer(systemc
  SOURCES systemc_engine.cpp
  PUBLIC weft::engine weft::logic PkgConfig::SystemC)
