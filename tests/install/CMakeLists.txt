if(NOT (TARGET arenite_shared AND ARENITE_PYTHON))
    return()
endif()

# abidiff reads the types from the debugging information. The kernels, which are slow to compile
# with it, define no public function.
target_compile_options(libarenite PRIVATE -g)

find_program(ARENITE_ABIDIFF abidiff)
set(names installed)
if(ARENITE_ABIDIFF)
    list(APPEND names interface)
    add_custom_target(record_interface
        COMMAND ${ARENITE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/interface.py
                $<TARGET_FILE:arenite_shared> ${CMAKE_CURRENT_SOURCE_DIR}/libarenite.abi
        DEPENDS arenite_shared)
endif()

foreach(name ${names})
    add_test(NAME install.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
             COMMAND ${ARENITE_PYTHON} -B -m unittest --verbose test_${name})
    set_property(TEST install.${name} PROPERTY ENVIRONMENT
                 ARENITE=$<TARGET_FILE:arenite> ARENITE_LIBRARY=$<TARGET_FILE:arenite_shared>
                 CC=${CMAKE_C_COMPILER} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/app)
endforeach()
