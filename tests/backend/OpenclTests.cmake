# Tests on PoCL and Oclgrind, and of the kernel sources as OpenCL C.

find_file(POCL_VENDOR_FILE pocl.icd PATHS /etc/OpenCL/vendors)
if(POCL_VENDOR_FILE)
    set(environment OCL_ICD_VENDORS=${POCL_VENDOR_FILE}
                    POCL_CACHE_DIR=${ARENITE_DEVICE_BUILD}/pocl_cache)
    set(suite_arguments "")
    if(ARENITE_SANITIZE)
        # The launcher is the same for every kernel, and PoCL's kernels are not instrumented.
        set(suite_arguments tiny)
        list(APPEND environment LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/pocl.supp)
    endif()
    arenite_device_tests(pocl opencl "arrays;device;misuse;opencl;traffic;transpose"
                         "${suite_arguments}" ENVIRONMENT "${environment}")
else()
    message(WARNING "No PoCL: leaving out the tests on OpenCL")
endif()

# The rest is about the kernels alone, so the sanitizers add nothing.
if(ARENITE_SANITIZE)
    return()
endif()

find_file(OCLGRIND_DRIVER liboclgrind-rt-icd.so PATHS /usr/lib /usr/local/lib
          PATH_SUFFIXES oclgrind)
function(arenite_oclgrind_test name command sources)
    add_test(NAME ${name}.oclgrind
             COMMAND ${CMAKE_COMMAND} -DDRIVER=${OCLGRIND_DRIVER} "-DCOMMAND=${command}"
                     "-DSOURCES=${sources}" -P ${CMAKE_CURRENT_SOURCE_DIR}/RunOclgrind.cmake)
endfunction()
if(OCLGRIND_DRIVER)
    file(GLOB_RECURSE solver_kernels ${PROJECT_SOURCE_DIR}/src/linalg/*.kernels.c)
    set(transposition ${PROJECT_SOURCE_DIR}/src/linalg/formats/transpose.kernels.c)
    list(REMOVE_ITEM solver_kernels ${transposition})
    arenite_oclgrind_test(backend.transpose "$<TARGET_FILE:test_backend_transpose>;opencl"
                          ${transposition})
    arenite_oclgrind_test(backend.arrays "$<TARGET_FILE:test_backend_arrays>;opencl" "")
    arenite_oclgrind_test(linalg.suite "$<TARGET_FILE:test_linalg_suite>;opencl;tiny"
                          "${solver_kernels}")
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
