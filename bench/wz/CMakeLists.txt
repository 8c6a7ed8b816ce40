add_executable(bench_wz EXCLUDE_FROM_ALL lapack.c main.c problem.c ../sparse/system.c)
target_include_directories(bench_wz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_wz PRIVATE libarenite)
