arenite_test(stencil)

add_library(test_experiment STATIC experiment.c)
target_link_libraries(test_experiment PUBLIC test_rig)
foreach(name agreement propagation)
    add_executable(test_wave_${name} test_${name}.c)
    target_link_libraries(test_wave_${name} PRIVATE test_experiment)
endforeach()

foreach(set ${ARENITE_INSTRUCTION_SETS})
    string(REGEX REPLACE "^v" "x86-64-v" name ${set})
    add_test(NAME wave.propagation.${name} COMMAND test_wave_propagation)
    set_tests_properties(wave.propagation.${name} PROPERTIES ENVIRONMENT ARENITE_ISA=${name}
                                                             SKIP_RETURN_CODE 77)
endforeach()

add_executable(test_wave_stability test_stability.c)
target_link_libraries(test_wave_stability PRIVATE test_experiment)
add_test(NAME wave.stability COMMAND test_wave_stability)

if(ARENITE_YAML AND ARENITE_SEGY AND ARENITE_HDF5)
    arenite_test(failures)
endif()
