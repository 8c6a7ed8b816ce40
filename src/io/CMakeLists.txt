target_sources(libarenite PRIVATE
    archive.c csv_reader.c csv_writer.c date_text.c eclipse.c folder.c json.c line_reader.c
    number_text.c output.c market/entries.c market/parser.c market/read.c market/write.c)
