arenite_test(formats)

add_library(test_lattice STATIC lattice.c)
target_link_libraries(test_lattice PUBLIC test_support)

foreach(name ordering sliced multigrid preconditioners series)
    arenite_test(${name})
    target_link_libraries(test_linalg_${name} PRIVATE test_lattice)
endforeach()

add_subdirectory(suite)
