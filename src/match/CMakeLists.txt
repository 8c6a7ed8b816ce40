target_sources(libarenite PRIVATE
    config.c ensemble.c fit.c jacobian.c match.c sensitivities.c study.c
    derivatives/linear_step.c derivatives/observed_slopes.c derivatives/sweep.c
    derivatives/table_slopes.c derivatives/tiles.c derivatives/trajectory.c
    methods/basis.c methods/dense.c methods/descent.c methods/endings.c methods/esmda.c
    methods/localisation.c methods/marquardt.c methods/minimise.c methods/percentile.c
    methods/problem.c methods/wavelets.c
    observed/ert.c observed/header.c observed/history.c observed/observations.c
    observed/section.c observed/table.c
    parameters/parameters.c parameters/prior.c parameters/random.c parameters/realizations.c
    parameters/section.c parameters/smoother.c parameters/variogram.c
    results/cells.c results/decks.c results/fields.c results/forecast.c results/grid_view.c
    results/misfits.c results/record.c
    running/crew.c running/journal.c running/remote.c running/response.c running/runner.c)
arenite_kernels(derivatives/slopes.kernels.c)
arenite_kernels(derivatives/sweep.kernels.c WIDTH)

find_library(LAPACK_LIBRARY lapack)
find_library(BLAS_LIBRARY blas)
cmake_dependent_option(ARENITE_LAPACK "Use LAPACK, which lm and esmda need" ON
                       "LAPACK_LIBRARY;BLAS_LIBRARY" OFF)
if(ARENITE_LAPACK)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_LAPACK)
    target_link_libraries(libarenite PUBLIC ${LAPACK_LIBRARY} ${BLAS_LIBRARY})
endif()
