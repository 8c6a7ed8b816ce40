target_sources(libarenite PRIVATE
    aquifers.c arrays.c barriers.c boundaries.c box.c changed_keywords.c changes.c connections.c
    controls.c describe.c economics.c edit.c end_points.c faces.c faults.c geometry.c grid.c
    groups.c hysteresis.c includes.c keywords.c lexer.c lift.c model.c number.c operate.c
    operations.c other_keywords.c pairs.c pinch.c problems.c properties.c pvt.c read.c realization.c
    records.c reference.c restart.c rewrite.c runspec.c saturation.c schedule.c sections.c shapes.c
    solution.c summary.c table_changes.c tables.c text.c thresholds.c units.c well_index.c wells.c)
