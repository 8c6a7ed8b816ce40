find_library(CIVETWEB_LIBRARY civetweb)
find_library(JANSSON_LIBRARY jansson)
cmake_dependent_option(ARENITE_SERVE "Serve the workbench, with civetweb and Jansson" ON
                       "CIVETWEB_LIBRARY;JANSSON_LIBRARY" OFF)
if(NOT ARENITE_SERVE)
    target_sources(arenite PRIVATE absent.c)
    return()
endif()

target_sources(arenite PRIVATE
    child.c examples.c files.c guard.c job_routes.c orders.c queue.c reply.c routes.c serve.c)
target_link_libraries(arenite PRIVATE ${CIVETWEB_LIBRARY} ${JANSSON_LIBRARY})

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples/*/*)
list(FILTER files INCLUDE REGEX "^examples/(channels|dns|seismic|thesis)/")
list(FILTER files EXCLUDE REGEX "timelapse") # it needs a run's results
arenite_embed(arenite example_files ${files})
