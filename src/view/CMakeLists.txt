target_sources(libarenite PRIVATE
    cells.c folder.c page.c query.c rasters.c report.c summaries.c tables.c)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/web/*.js ${PROJECT_SOURCE_DIR}/web/*.css)
arenite_embed(libarenite arn_web_files ${files})
