add_executable(bench_kernels EXCLUDE_FROM_ALL main.c)
target_include_directories(bench_kernels PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_kernels PRIVATE libarenite)
target_link_options(bench_kernels PRIVATE LINKER:--wrap=arn_backend_launch)
