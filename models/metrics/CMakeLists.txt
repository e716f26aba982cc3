find_path(METIS_INCLUDE_DIR metis.h REQUIRED)
find_library(METIS_LIBRARY metis REQUIRED)

weft_add_layer(metrics
  SOURCES bisection.cpp bisection_search.cpp channel_load.cpp connectivity.cpp distances.cpp
          drawing.cpp flow_bound.cpp layout.cpp layout_endpoints.cpp metrics.cpp route_loads.cpp
          switch_graph.cpp
  PUBLIC weft::topology
  PRIVATE Boost::headers ${METIS_LIBRARY})
target_include_directories(weft_metrics SYSTEM PRIVATE ${METIS_INCLUDE_DIR})
