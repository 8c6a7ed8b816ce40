target_sources(libarenite PRIVATE
    archive.c case_run.c claim.c colour_map.c csv_reader.c csv_writer.c date_text.c eclipse.c
    eclipse_reader.c field_reader.c folder.c json.c line_reader.c npy.c number_text.c output.c
    picture.c record.c segy.c settings.c text_file.c volume.c yaml.c
    market/entries.c market/parser.c market/read.c market/write.c)

find_library(FYAML_LIBRARY fyaml)
cmake_dependent_option(ARENITE_YAML "Use libfyaml, which reads files of settings" ON
                       FYAML_LIBRARY OFF)
if(ARENITE_YAML)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_YAML)
    target_link_libraries(libarenite PUBLIC ${FYAML_LIBRARY})
endif()

find_library(SEGYIO_LIBRARY segyio)
cmake_dependent_option(ARENITE_SEGY "Use segyio, which reads and writes SEG-Y" ON SEGYIO_LIBRARY OFF)
if(ARENITE_SEGY)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_SEGY)
    target_link_libraries(libarenite PUBLIC ${SEGYIO_LIBRARY})
endif()

find_package(PNG QUIET)
cmake_dependent_option(ARENITE_PNG "Use libpng, which writes pictures" ON PNG_FOUND OFF)
if(ARENITE_PNG)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_PNG)
    target_link_libraries(libarenite PRIVATE PNG::PNG)
endif()

# The shared library brings forty others for remote files, which would slow every command's start.
# The static one cannot go into our shared library.
set(HDF5_USE_STATIC_LIBRARIES ON)
find_package(HDF5 QUIET COMPONENTS C)
find_library(HDF5_SHARED_LIBRARY NAMES hdf5_serial hdf5 HINTS ${HDF5_C_LIBRARY_DIRS})
cmake_dependent_option(ARENITE_HDF5 "Use HDF5, which writes fields" ON
                       "HDF5_FOUND;HDF5_SHARED_LIBRARY" OFF)
if(ARENITE_HDF5)
    target_sources(libarenite PRIVATE hdf.c hdf_driver.c mesh_file.c)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_HDF5)
    target_include_directories(libarenite SYSTEM PRIVATE ${HDF5_C_INCLUDE_DIRS})
    set(is_shared "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>")
    target_link_libraries(libarenite PRIVATE
                          "$<IF:${is_shared},${HDF5_SHARED_LIBRARY},${HDF5_C_LIBRARIES}>")
endif()
