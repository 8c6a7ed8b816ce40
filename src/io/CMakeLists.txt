target_sources(libarenite PRIVATE
    archive.c csv_reader.c csv_writer.c date_text.c eclipse.c folder.c json.c line_reader.c
    npy.c number_text.c output.c settings.c text_file.c yaml.c
    market/entries.c market/parser.c market/read.c market/write.c)

find_library(FYAML_LIBRARY fyaml)
cmake_dependent_option(ARENITE_YAML "Use libfyaml, which reads files of settings" ON
                       FYAML_LIBRARY OFF)
if(ARENITE_YAML)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_YAML)
    target_link_libraries(libarenite PUBLIC ${FYAML_LIBRARY})
endif()
