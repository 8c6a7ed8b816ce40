target_sources(libarenite PRIVATE quantity.c)
add_subdirectory(report)
target_sources(libarenite PRIVATE
    aquifer.c boundary.c cells.c curves.c equilibrium.c footprint.c march.c mesh.c newton.c options.c
    probe.c progress.c regions.c rock.c simulator.c stepper.c stretches.c system.c tally.c
    thresholds.c transients.c wells/closures.c wells/derivatives.c wells/groups.c wells/head.c
    wells/lift.c wells/potential.c wells/solve.c wells/wells.c)
arenite_kernels(aquifer.kernels.c)
arenite_kernels(damping.kernels.c)
arenite_kernels(state.kernels.c)
arenite_kernels(system.kernels.c)
arenite_kernels(boundary.kernels.c)
arenite_kernels(regions.kernels.c)
arenite_kernels(wells/control.kernels.c)
arenite_kernels(wells/equations.kernels.c)
