target_sources(libarenite PRIVATE backend.c team.c)
