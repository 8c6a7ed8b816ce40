target_sources(libarenite PRIVATE arena.c confinement.c context.c date.c parts.c timer.c)
