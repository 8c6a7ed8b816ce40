add_executable(bench_wave EXCLUDE_FROM_ALL main.c)
target_include_directories(bench_wave PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_wave PRIVATE libarenite)

add_executable(bench_samples EXCLUDE_FROM_ALL samples.c)
target_include_directories(bench_samples PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_samples PRIVATE libarenite)
