arenite_test(team)

add_library(test_rig STATIC rig.c)
target_link_libraries(test_rig PUBLIC test_support)
foreach(name absent arrays cuda device misuse opencl simulator traffic transpose)
    add_executable(test_backend_${name} test_${name}.c)
    target_link_libraries(test_backend_${name} PRIVATE test_rig)
endforeach()
target_link_libraries(test_backend_transpose PRIVATE test_lattice)
target_link_libraries(test_backend_simulator PRIVATE test_simulation)
add_test(NAME backend.arrays.cpu COMMAND test_backend_arrays cpu)

# Runs the named test programs of this folder, and the solvers' suite with `suite_arguments`, on a
# device of `kind`. The tests all get the `value` for the `property`.
function(arenite_device_tests label kind names suite_arguments property value)
    foreach(name ${names})
        add_test(NAME backend.${name}.${label} COMMAND test_backend_${name} ${kind})
        set_tests_properties(backend.${name}.${label} PROPERTIES ${property} "${value}")
    endforeach()
    add_test(NAME linalg.suite.${label} COMMAND test_linalg_suite ${kind} ${suite_arguments})
    add_test(NAME linalg.wz.${label} COMMAND test_linalg_wz ${kind})
    set_tests_properties(linalg.suite.${label} linalg.wz.${label} PROPERTIES ${property} "${value}")
endfunction()

find_program(ARENITE_PYTHON python3)
set(program_tests ${PROJECT_SOURCE_DIR}/tests/app)
set(matches 0)
if(ARENITE_LAPACK AND ARENITE_YAML)
    set(matches 1)
endif()

# The same for the program's tests of the simulator: a module, or one class of it.
function(arenite_simulator_test label kind tests environment)
    add_test(NAME app.device.${label} COMMAND ${ARENITE_PYTHON} -B -m unittest --verbose ${tests}
             WORKING_DIRECTORY ${program_tests})
    list(APPEND environment ARENITE=$<TARGET_FILE:arenite> ARENITE_DEVICE=${kind}
                            ARENITE_MATCHES=${matches})
    set_tests_properties(app.device.${label} PROPERTIES ENVIRONMENT "${environment}"
                         SKIP_RETURN_CODE 77)
endfunction()

# And for waves: so many steps at each of the `orders`, and then the program's own tests.
function(arenite_wave_tests label kind steps orders environment)
    add_test(NAME wave.agreement.${label} COMMAND test_wave_agreement ${kind} ${steps} ${orders})
    set(names wave.agreement.${label})
    if(ARENITE_RESDATA_PYTHON AND ARENITE_YAML AND ARENITE_SEGY AND ARENITE_HDF5 AND ARENITE_MPI)
        add_test(NAME app.wave_device.${label} WORKING_DIRECTORY ${program_tests}
                 COMMAND ${ARENITE_RESDATA_PYTHON} -B -m unittest --verbose test_wave_device)
        list(APPEND names app.wave_device.${label})
    endif()
    list(APPEND environment ARENITE=$<TARGET_FILE:arenite> ARENITE_DEVICE=${kind})
    set_tests_properties(${names} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endfunction()

function(arenite_dns_tests label kind environment)
    if(NOT (ARENITE_RESDATA_PYTHON AND ARENITE_DNS AND ARENITE_MPI))
        return()
    endif()
    add_test(NAME app.dns_device.${label} WORKING_DIRECTORY ${program_tests}
             COMMAND ${ARENITE_RESDATA_PYTHON} -B -m unittest --verbose test_dns_device)
    list(APPEND environment ARENITE=$<TARGET_FILE:arenite> ARENITE_DEVICE=${kind})
    set_tests_properties(app.dns_device.${label} PROPERTIES ENVIRONMENT "${environment}"
                         SKIP_RETURN_CODE 77)
endfunction()

set(every_order 2 4 6 8 10 12 16)
get_property(modules GLOBAL PROPERTY ARENITE_KERNEL_MODULES)
include(OpenclTests.cmake)
include(CudaTests.cmake)

# A machine with neither library: empty files of their names come first, and cannot be loaded.
set(bare ${CMAKE_CURRENT_BINARY_DIR}/bare)
file(WRITE ${bare}/libOpenCL.so.1 "")
file(WRITE ${bare}/libcuda.so.1 "")
set(cuda_cause "no CUDA kernels")
if(ARENITE_CUDA)
    set(cuda_cause libcuda.so.1)
endif()
add_test(NAME backend.absent.libraries COMMAND test_backend_absent libOpenCL.so.1 ${cuda_cause})
add_test(NAME backend.absent.info COMMAND arenite info)
set_tests_properties(backend.absent.libraries backend.absent.info PROPERTIES
                     ENVIRONMENT LD_LIBRARY_PATH=${bare})
set_tests_properties(backend.absent.info PROPERTIES PASS_REGULAR_EXPRESSION
                     "cpu 0: .*opencl: none: .*libOpenCL.*cuda: none: .*${cuda_cause}")

# A machine with OpenCL's loader, but no driver for it.
if(POCL_VENDOR_FILE)
    file(WRITE ${bare}/without_cuda/libcuda.so.1 "")
    add_test(NAME backend.absent.drivers COMMAND test_backend_absent "no OpenCL driver" ${cuda_cause})
    set_tests_properties(backend.absent.drivers PROPERTIES ENVIRONMENT
                         "LD_LIBRARY_PATH=${bare}/without_cuda;OCL_ICD_VENDORS=${bare}")
endif()
