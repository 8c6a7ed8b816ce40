arenite_test(formats)

add_library(test_lattice STATIC lattice.c)
target_link_libraries(test_lattice PUBLIC test_support)

foreach(name ordering sliced galerkin multigrid preconditioners series)
    arenite_test(${name})
    target_link_libraries(test_linalg_${name} PRIVATE test_lattice)
endforeach()

add_subdirectory(suite)
add_subdirectory(wz)

add_executable(example_poisson ${PROJECT_SOURCE_DIR}/examples/solver/poisson.c)
target_link_libraries(example_poisson PRIVATE libarenite)
add_test(NAME linalg.example COMMAND example_poisson)
set_tests_properties(linalg.example PROPERTIES PASS_REGULAR_EXPRESSION "= 0\\.125000 after"
                                               FAIL_REGULAR_EXPRESSION "Sanitizer")
