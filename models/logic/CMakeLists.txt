weft_add_layer(logic)
