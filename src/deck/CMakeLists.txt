target_sources(libarenite PRIVATE units.c)
