target_sources(libarenite PRIVATE arena.c context.c date.c timer.c)
