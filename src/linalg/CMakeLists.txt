target_sources(libarenite PRIVATE
    blocks.c convert.c csr.c cuthill.c halo.c import.c low_rank.c matrix.c ordering.c partition.c
    pattern.c picks.c series.c share.c streams.c tape.c vector.c
    formats/diagonals.c formats/hybrid.c formats/rows.c formats/sliced.c
    krylov/bicg.c krylov/bicgstab.c krylov/cg.c krylov/gmres.c krylov/krylov.c krylov/richardson.c
    multigrid/amg.c multigrid/coarsen.c multigrid/coarsest.c multigrid/cycle.c multigrid/galerkin.c
    multigrid/boomer.c multigrid/ghosts.c multigrid/interpolate.c multigrid/precision.c
    multigrid/refresh.c multigrid/transfer.c
    multigrid/smg/box.c multigrid/smg/cycle.c multigrid/smg/levels.c multigrid/smg/plane_cycle.c
    multigrid/smg/plane_setup.c multigrid/smg/setup.c multigrid/smg/slabs.c multigrid/smg/spread.c
    multigrid/smg/weights.c
    precond/adapters.c precond/cpr.c precond/ilu.c precond/iwz.c precond/iwz_setup.c
    precond/jacobi.c precond/threshold.c
    solver/options.c solver/sides.c solver/solve.c solver/solver.c solver/tile.c
    wz/banded.c wz/batch.c wz/block.c wz/chains.c wz/checks.c wz/dense.c wz/front.c wz/incomplete.c
    wz/sliding.c wz/structure.c wz/survey.c wz/toeplitz.c wz/tridiagonal.c wz/wz.c)

arenite_simd_sources(wz/front.simd.c wz/lines.simd.c wz/rows.simd.c wz/squares.simd.c)

arenite_kernels(low_rank.kernels.c WIDTH)
arenite_kernels(picks.kernels.c PRECISION)
arenite_kernels(totals.kernels.c WIDTH)
arenite_kernels(vector.kernels.c WIDTH)
arenite_kernels(formats/rows.kernels.c BLOCK WIDTH)
arenite_kernels(formats/sliced.kernels.c BLOCK WIDTH)
arenite_kernels(formats/transpose.kernels.c BLOCK)
arenite_kernels(formats/triples.kernels.c WIDTH)
foreach(method bicg bicgstab cg gmres krylov)
    arenite_kernels(krylov/${method}.kernels.c WIDTH)
endforeach()
arenite_kernels(multigrid/amg.kernels.c WIDTH PRECISION)
arenite_kernels(multigrid/precision.kernels.c PRECISION)
arenite_kernels(multigrid/refresh.kernels.c PRECISION)
arenite_kernels(multigrid/smg/box.kernels.c PRECISION)
arenite_kernels(multigrid/smg/move.kernels.c PRECISION)
foreach(part plane_cycle plane_setup stack_cycle stack_setup)
    arenite_kernels(multigrid/smg/${part}.kernels.c WIDTH PRECISION)
endforeach()
arenite_kernels(precond/cpr.kernels.c BLOCK WIDTH PRECISION)
arenite_kernels(precond/factor.kernels.c BLOCK PRECISION)
arenite_kernels(precond/ilu.kernels.c BLOCK WIDTH PRECISION)
arenite_kernels(precond/jacobi.kernels.c BLOCK WIDTH)
arenite_kernels(precond/pressure.kernels.c BLOCK)
arenite_kernels(wz/batch.kernels.c)

find_library(METIS_LIBRARY metis)
find_path(METIS_HEADERS metis.h)
find_library(HYPRE_LIBRARY HYPRE)
find_path(HYPRE_HEADERS HYPRE_parcsr_ls.h PATH_SUFFIXES hypre)
cmake_dependent_option(ARENITE_SPLIT "Split one model among ranks, which needs METIS and hypre" ON
                       "ARENITE_MPI;METIS_LIBRARY;METIS_HEADERS;HYPRE_LIBRARY;HYPRE_HEADERS" OFF)
if(ARENITE_SPLIT)
    # hypre brings some thirty libraries with it, so it is loaded only when it is needed.
    file(REAL_PATH ${HYPRE_LIBRARY} hypre_file)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_SPLIT ARN_HYPRE_FILE="${hypre_file}")
    target_include_directories(libarenite SYSTEM PRIVATE ${METIS_HEADERS} ${HYPRE_HEADERS})
    target_link_libraries(libarenite PRIVATE ${METIS_LIBRARY})
endif()
