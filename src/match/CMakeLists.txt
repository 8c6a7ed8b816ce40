target_sources(libarenite PRIVATE observations.c)
