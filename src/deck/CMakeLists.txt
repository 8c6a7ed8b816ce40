target_sources(libarenite PRIVATE
    arrays.c boundaries.c box.c changed_keywords.c changes.c connections.c controls.c describe.c
    edit.c faces.c faults.c geometry.c grid.c groups.c includes.c keywords.c lexer.c number.c
    operate.c operations.c other_keywords.c pairs.c problems.c pvt.c read.c realization.c records.c
    reference.c restart.c rewrite.c runspec.c saturation.c schedule.c sections.c shapes.c
    solution.c summary.c table_changes.c tables.c text.c units.c well_index.c wells.c)
