target_sources(libarenite PRIVATE
    backend.c device.c library.c loaded.c memory.c ranks.c shares.c split.c team.c
    cuda/api.c cuda/arrays.c cuda/cuda.c cuda/find.c cuda/launch.c
    opencl/api.c opencl/buffers.c opencl/find.c opencl/launch.c opencl/opencl.c)
target_compile_definitions(libarenite PRIVATE ARN_CUDA_RELEASE=${ARENITE_CUDA_RELEASE})
target_link_libraries(libarenite PUBLIC ${CMAKE_DL_LIBS})

find_package(MPI QUIET COMPONENTS C)
cmake_dependent_option(ARENITE_MPI "Work across the ranks of MPI" ON MPI_C_FOUND OFF)
if(ARENITE_MPI)
    target_compile_definitions(libarenite PRIVATE ARN_HAVE_MPI)
    target_link_libraries(libarenite PRIVATE MPI::MPI_C)
endif()
