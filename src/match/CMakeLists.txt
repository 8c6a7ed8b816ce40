target_sources(libarenite PRIVATE observations.c)
target_sources(libarenite PRIVATE
    adjoint.c match.c match_files.c minimise.c misfit.c prior.c trajectory.c)
arenite_kernels(adjoint.kernels.c)

find_library(LBFGSB_LIBRARY lbfgsb)
include(CMakeDependentOption)
cmake_dependent_option(ARENITE_LBFGSB "Use L-BFGS-B, which history matching needs" ON
                       LBFGSB_LIBRARY OFF)
if(ARENITE_LBFGSB)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_LBFGSB)
    target_link_libraries(libarenite PUBLIC ${LBFGSB_LIBRARY})
endif()
