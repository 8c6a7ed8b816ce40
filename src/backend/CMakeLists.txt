target_sources(libarenite PRIVATE backend.c device.c memory.c team.c)
