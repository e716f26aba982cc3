weft_add_layer(topology
  SOURCES baseline.cpp butterfly.cpp fabric_spec.cpp fly.cpp netlist.cpp omega.cpp route.cpp
  PUBLIC weft::base)
