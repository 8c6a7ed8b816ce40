add_executable(test_linalg_wz main.c sample.c
               accuracy.c faults.c incomplete.c properties.c structures.c)
target_link_libraries(test_linalg_wz PRIVATE test_support)

foreach(set ${ARENITE_INSTRUCTION_SETS})
    string(REGEX REPLACE "^v" "x86-64-v" name ${set})
    add_test(NAME linalg.wz.${name} COMMAND test_linalg_wz cpu)
    set_tests_properties(linalg.wz.${name} PROPERTIES ENVIRONMENT ARENITE_ISA=${name}
                                                      SKIP_RETURN_CODE 77)
endforeach()

# Open MPI keeps memory to the end, and takes a while to find that there is no network for it.
if(ARENITE_SPLIT)
    foreach(ranks 2 3 4)
        add_test(NAME linalg.wz.${ranks}_ranks
                 COMMAND mpirun --allow-run-as-root --oversubscribe --timeout 300 -np ${ranks}
                         $<TARGET_FILE:test_linalg_wz> cpu)
        set_tests_properties(linalg.wz.${ranks}_ranks PROPERTIES PROCESSORS 3 ENVIRONMENT
                             "OMPI_MCA_pml=ob1;ASAN_OPTIONS=detect_leaks=0:intercept_tls_get_addr=0")
    endforeach()
endif()
