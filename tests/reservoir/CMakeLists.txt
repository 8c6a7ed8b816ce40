add_subdirectory(report)

add_library(test_simulation STATIC simulation.c busy_field.c)
target_link_libraries(test_simulation PUBLIC test_support)

foreach(name allocation black_oil buckley_leverett channels conservation curves degenerate
             equilibrium jacobian linear_flow radial_flow repeatability time_steps wells)
    arenite_test(${name})
    target_link_libraries(test_reservoir_${name} PRIVATE test_simulation)
endforeach()
