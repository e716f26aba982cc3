weft_add_layer(base
  SOURCES file_lock.cpp hash.cpp input_file.cpp output_file.cpp row_reader.cpp table_file.cpp
          temporary_folder.cpp text.cpp transient.cpp
  PUBLIC fmt::fmt
  PRIVATE Boost::headers)
