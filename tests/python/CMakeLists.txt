# The Python package, from its source and over this build's shared library.
if(NOT (TARGET arenite_shared AND ARENITE_RESDATA_PYTHON AND has_every_command))
    return()
endif()

foreach(name binding formats models properties solvers)
    add_test(NAME python.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
             COMMAND ${ARENITE_RESDATA_PYTHON} -B -m unittest --verbose test_${name})
    set_property(TEST python.${name} PROPERTY ENVIRONMENT
                 ARENITE=$<TARGET_FILE:arenite> ARENITE_LIBRARY=$<TARGET_FILE:arenite_shared>
                 CC=${CMAKE_C_COMPILER}
                 PYTHONPATH=${PROJECT_SOURCE_DIR}/python:${PROJECT_SOURCE_DIR}/tests/app)
endforeach()
