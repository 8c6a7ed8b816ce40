target_sources(libarenite PRIVATE quantity.c)
add_subdirectory(report)
target_sources(libarenite PRIVATE
    boundary.c cells.c curves.c equilibrium.c mesh.c newton.c progress.c rock.c simulator.c
    stepper.c system.c tally.c wells/connection.c wells/control.c wells/derivatives.c
    wells/equations.c wells/groups.c wells/head.c wells/potential.c wells/wells.c)
arenite_kernels(damping.kernels.c)
arenite_kernels(state.kernels.c)
arenite_kernels(system.kernels.c)
