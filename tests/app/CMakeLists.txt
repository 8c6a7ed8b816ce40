# These tests drive the program from Python. Some open its files with other people's readers.
find_program(ARENITE_PYTHON python3)
set(ARENITE_OPM_PYTHON "" CACHE FILEPATH "A Python that has OPM's opm.io.ecl")
set(ARENITE_RESDATA_PYTHON "" CACHE FILEPATH "A Python that has resdata")

function(arenite_program_test name python)
    if(NOT ${python})
        message(STATUS "Leaving out the test app.${name}: ${python} is not set")
        return()
    endif()
    add_test(NAME app.${name} COMMAND ${${python}} -B -m unittest --verbose test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(app.${name} PROPERTIES ENVIRONMENT
                         "ARENITE=$<TARGET_FILE:arenite>;PYTHONPATH=${PROJECT_SOURCE_DIR}")
endfunction()

foreach(name bad_input command_line examples jacobians long_runs references solve solve_wz
             spellings)
    arenite_program_test(${name} ARENITE_PYTHON)
endforeach()
if(ARENITE_LBFGSB AND ARENITE_LAPACK AND ARENITE_YAML)
    arenite_program_test(matching ARENITE_PYTHON)
    arenite_program_test(match_files ARENITE_RESDATA_PYTHON)
    if(ARENITE_MPI)
        arenite_program_test(ranks ARENITE_PYTHON)
    endif()
    if(ARENITE_SPLIT)
        arenite_program_test(split ARENITE_PYTHON)
    endif()
endif()
arenite_program_test(opm_reader ARENITE_OPM_PYTHON)
arenite_program_test(resdata ARENITE_RESDATA_PYTHON)
arenite_program_test(validation ARENITE_RESDATA_PYTHON)
