weft_add_layer(logic PUBLIC Boost::headers)
