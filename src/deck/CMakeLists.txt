target_sources(libarenite PRIVATE
    arrays.c boundaries.c box.c connections.c controls.c describe.c faces.c faults.c grid.c
    includes.c keywords.c lexer.c number.c operations.c other_keywords.c problems.c pvt.c
    read.c records.c restart.c rewrite.c runspec.c saturation.c schedule.c sections.c
    solution.c summary.c tables.c units.c wells.c)
