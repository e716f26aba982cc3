weft_add_layer(waves
  SOURCES blocking.cpp blocking_log.cpp blocking_monitor.cpp deadlock_ring.cpp focus.cpp
          gtkwave_file.cpp gtkwave_layout.cpp occupancy.cpp trace_signals.cpp vcd_writer.cpp view_trace.cpp
  PUBLIC weft::engine)
