target_sources(libarenite PRIVATE quantity.c)
add_subdirectory(report)
target_sources(libarenite PRIVATE
    boundary.c curves.c equilibrium.c mesh.c newton.c simulator.c stepper.c system.c tally.c
    wells/connection.c wells/control.c wells/equations.c wells/head.c wells/wells.c)
arenite_kernels(state.kernels.c)
arenite_kernels(system.kernels.c)
