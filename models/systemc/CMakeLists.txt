weft_add_layer(systemc
  SOURCES systemc_afn.cpp systemc_engine.cpp
  PUBLIC weft::afn weft::engine weft::logic SystemC::systemc)
