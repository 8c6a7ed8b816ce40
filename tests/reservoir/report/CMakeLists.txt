arenite_test(quantity)
arenite_test(run)
arenite_test(jacobians)
target_link_libraries(test_report_jacobians PRIVATE test_simulation)
