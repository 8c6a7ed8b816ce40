find_library(FFTW_LIBRARY fftw3)
find_library(CHOLMOD_LIBRARY cholmod)
find_path(CHOLMOD_HEADERS cholmod.h PATH_SUFFIXES suitesparse)
find_library(MUPARSER_LIBRARY muparser)
cmake_dependent_option(ARENITE_DNS "Simulate flows, with FFTW, which is under the GPL" ON
    "FFTW_LIBRARY;CHOLMOD_LIBRARY;CHOLMOD_HEADERS;MUPARSER_LIBRARY;ARENITE_LAPACK;ARENITE_HDF5;ARENITE_YAML"
    OFF)
if(NOT ARENITE_DNS)
    target_sources(libarenite PRIVATE absent.c)
    return()
endif()

target_compile_definitions(libarenite PRIVATE ARN_HAVE_DNS)
target_include_directories(libarenite SYSTEM PRIVATE ${CHOLMOD_HEADERS})
target_link_libraries(libarenite PRIVATE ${FFTW_LIBRARY} ${CHOLMOD_LIBRARY} ${MUPARSER_LIBRARY})
target_sources(libarenite PRIVATE
    mesh/line.c mesh/obstacles.c
    grid/blocks.c grid/corrections.c grid/ghosts.c grid/grid.c grid/lists.c grid/operators.c
    grid/tables.c grid/transfer.c
    poisson/batch.c poisson/chain.c poisson/cholesky.c poisson/fourier.c poisson/inverse.c
    poisson/planes.c poisson/poisson.c poisson/schur.c poisson/section.c poisson/separable.c
    poisson/transform.c
    flow/flow.c flow/stepping.c
    case/case.c case/fingerprint.c case/formula.c case/geometry.c case/physics.c case/wishes.c
    run/checkpoint.c run/collect.c run/files.c run/gauges.c run/march.c run/monitor.c run/run.c
    run/slices.c run/snapshots.c run/spectra.c run/statistics.c)

foreach(file grid/dns_lists grid/dns_measures grid/dns_projection grid/dns_transport
             poisson/dns_hartley poisson/dns_parities poisson/dns_planes poisson/dns_transform)
    arenite_kernels(${file}.kernels.c)
endforeach()
