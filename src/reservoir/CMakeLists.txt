target_sources(libarenite PRIVATE quantity.c)
add_subdirectory(report)
