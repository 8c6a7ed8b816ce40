target_sources(libarenite PRIVATE
    backend.c device.c library.c loaded.c memory.c team.c
    opencl/api.c opencl/buffers.c opencl/find.c opencl/launch.c opencl/opencl.c)
target_link_libraries(libarenite PUBLIC ${CMAKE_DL_LIBS})
