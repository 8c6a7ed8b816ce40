target_sources(libarenite PRIVATE
    backend.c device.c library.c loaded.c memory.c team.c
    cuda/api.c cuda/arrays.c cuda/cuda.c cuda/find.c cuda/launch.c
    opencl/api.c opencl/buffers.c opencl/find.c opencl/launch.c opencl/opencl.c)
target_compile_definitions(libarenite PRIVATE ARN_CUDA_RELEASE=${ARENITE_CUDA_RELEASE})
target_link_libraries(libarenite PUBLIC ${CMAKE_DL_LIBS})
