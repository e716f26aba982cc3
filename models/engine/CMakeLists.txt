weft_add_layer(engine SOURCES packet_table.cpp PUBLIC weft::topology)
