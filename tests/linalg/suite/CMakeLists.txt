add_executable(test_linalg_suite main.c arithmetic.c samples.c textbook.c trial.c
               arguments.c boxes.c columns.c histories.c outcomes.c preconditioners.c products.c solves.c)
target_link_libraries(test_linalg_suite PRIVATE test_lattice)

foreach(set ${ARENITE_INSTRUCTION_SETS})
    string(REGEX REPLACE "^v" "x86-64-v" name ${set})
    add_test(NAME linalg.suite.${name} COMMAND test_linalg_suite cpu)
    set_tests_properties(linalg.suite.${name} PROPERTIES ENVIRONMENT ARENITE_ISA=${name}
                                                         SKIP_RETURN_CODE 77)
endforeach()
