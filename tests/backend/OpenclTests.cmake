# Tests on PoCL and Oclgrind, and of the kernel sources as OpenCL C.

find_file(POCL_VENDOR_FILE pocl.icd PATHS /etc/OpenCL/vendors)
if(POCL_VENDOR_FILE)
    # Most of the time goes on compiling, which plain loops over a group's threads make shorter.
    set(environment OCL_ICD_VENDORS=${POCL_VENDOR_FILE} POCL_WORK_GROUP_METHOD=loops
                    POCL_CACHE_DIR=${ARENITE_DEVICE_BUILD}/pocl_cache)
    set(suite_arguments "")
    set(simulator_tests test_device)
    if(ARENITE_SANITIZE)
        # The launcher is the same for every kernel, and PoCL's kernels are not instrumented.
        set(suite_arguments tiny)
        set(simulator_tests test_device.Small)
        list(APPEND environment LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/pocl.supp)
    endif()
    arenite_device_tests(pocl opencl "arrays;device;misuse;opencl;simulator;traffic;transpose"
                         "${suite_arguments}" ENVIRONMENT "${environment}")
    arenite_simulator_test(pocl opencl ${simulator_tests} "${environment}")
    if(TEST app.device.pocl) # in turn, the second finds the kernels that the first has compiled
        set_tests_properties(backend.simulator.pocl app.device.pocl PROPERTIES
                             RESOURCE_LOCK simulator_kernels)
    endif()
    arenite_wave_tests(pocl opencl 80 "8;2;16" "${environment}")
    arenite_dns_tests(pocl opencl "${environment}")
else()
    message(WARNING "No PoCL: leaving out the tests on OpenCL")
endif()

# The rest is about the kernels alone, so the sanitizers add nothing.
if(ARENITE_SANITIZE)
    return()
endif()

find_file(OCLGRIND_DRIVER liboclgrind-rt-icd.so PATHS /usr/lib /usr/local/lib
          PATH_SUFFIXES oclgrind)
function(arenite_oclgrind_test name command kernels)
    add_test(NAME ${name}.oclgrind
             COMMAND ${CMAKE_COMMAND} -DDRIVER=${OCLGRIND_DRIVER} "-DCOMMAND=${command}"
                     "-DKERNELS=${kernels}" -P ${CMAKE_CURRENT_SOURCE_DIR}/RunOclgrind.cmake)
endfunction()

# Sets `result` to the kernels in the files under src/ that match the patterns.
function(arenite_list_kernels result)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
    list(TRANSFORM ARGN APPEND .kernels.c)
    file(GLOB_RECURSE sources ${ARGN})
    set(kernels "")
    foreach(source ${sources})
        file(STRINGS ${source} headings REGEX "^KERNEL(_FOR_PHASES)?\\(")
        list(TRANSFORM headings REPLACE ".*\\((.*)\\)" "\\1")
        list(APPEND kernels ${headings})
    endforeach()
    set(${result} ${kernels} PARENT_SCOPE)
endfunction()

if(OCLGRIND_DRIVER)
    arenite_list_kernels(transposition linalg/formats/transpose)
    arenite_list_kernels(of_simulator reservoir/* match/* linalg/low_rank linalg/picks
                         linalg/multigrid/refresh)
    list(APPEND of_simulator amg_jacobi relax_lines_in_parts)
    arenite_list_kernels(of_solvers linalg/*)
    list(REMOVE_ITEM of_solvers ${transposition} ${of_simulator} solve_batch)

    arenite_oclgrind_test(backend.transpose "$<TARGET_FILE:test_backend_transpose>;opencl"
                          "${transposition}")
    arenite_oclgrind_test(backend.arrays "$<TARGET_FILE:test_backend_arrays>;opencl" "")
    arenite_oclgrind_test(linalg.suite "$<TARGET_FILE:test_linalg_suite>;opencl;tiny"
                          "${of_solvers}")
    arenite_oclgrind_test(linalg.wz "$<TARGET_FILE:test_linalg_wz>;opencl" solve_batch)
    arenite_list_kernels(of_waves wave/*)
    arenite_oclgrind_test(wave.agreement "$<TARGET_FILE:test_wave_agreement>;opencl;2;6"
                          "${of_waves}")
    if(ARENITE_DNS)
        arenite_list_kernels(of_flows dns/*)
        arenite_oclgrind_test(app.dns_device
                              "${ARENITE_PYTHON};-B;${program_tests}/every_flow_kernel.py"
                              "${of_flows}")
        set_tests_properties(app.dns_device.oclgrind PROPERTIES
                             ENVIRONMENT ARENITE=$<TARGET_FILE:arenite>)
    endif()
    if(matches)
        arenite_oclgrind_test(app.device "${ARENITE_PYTHON};-B;${program_tests}/every_kernel.py"
                              "${of_simulator}")
        set_tests_properties(app.device.oclgrind PROPERTIES
                             ENVIRONMENT ARENITE=$<TARGET_FILE:arenite>)
    endif()
else()
    message(WARNING "No Oclgrind: the kernels will not be checked for races")
endif()

# Every embedded source must be valid and free of warnings, even if nothing runs it on a device.
find_program(CLANG_PROGRAM clang)
if(CLANG_PROGRAM)
    foreach(module ${modules})
        get_property(variants GLOBAL PROPERTY ARENITE_VARIANTS_OF_${module})
        list(GET variants -1 variant)
        add_test(NAME backend.source.${module}
                 COMMAND ${CLANG_PROGRAM} -cl-std=CL1.2 -target spir64 -fsyntax-only -Wall -Wextra
                         -Wno-unused-function -Werror -DARN_VARIANT=${variant}
                         ${ARENITE_KERNEL_FOLDER}/${module}.cl)
    endforeach()
else()
    message(WARNING "No clang: the kernel sources will not be checked as OpenCL C")
endif()
