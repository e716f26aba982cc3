weft_add_layer(base SOURCES input_file.cpp output_file.cpp text.cpp PUBLIC fmt::fmt)
