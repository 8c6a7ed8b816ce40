target_sources(libarenite PRIVATE
    csr.c sliced.c ordering.c pattern.c series.c vector.c
    krylov/bicgstab.c krylov/gmres.c krylov/krylov.c
    multigrid/amg.c multigrid/coarsen.c multigrid/coarsest.c multigrid/cycle.c multigrid/interpolate.c
    precond/cpr.c precond/ilu.c)
arenite_kernels(sliced.kernels.c vector.kernels.c multigrid/amg.kernels.c precond/cpr.kernels.c
                precond/ilu.kernels.c)
target_sources(libarenite PRIVATE blocks.c convert.c import.c matrix.c)
