target_sources(libarenite PRIVATE csv_reader.c csv_writer.c date_text.c eclipse.c folder.c json.c
                                  number_text.c output.c)
