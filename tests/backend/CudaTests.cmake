# Tests of the CUDA images, of the launcher on a mock driver, and on a GPU if there is one.

if(NOT ARENITE_CUDA)
    message(WARNING "No nvcc, or ARENITE_CUDA is off: leaving out the tests on CUDA")
    return()
endif()

if(ARENITE_DEVICE_BUILD STREQUAL PROJECT_BINARY_DIR)
    add_subdirectory(mock_cuda)
    add_test(NAME backend.spills
             COMMAND ${CMAKE_COMMAND} -DFOLDER=${ARENITE_KERNEL_FOLDER} "-DMODULES=${modules}"
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckSpills.cmake)
endif()

arenite_device_tests(mock_cuda cuda "arrays;cuda;device;misuse;traffic;transpose" ""
                     ENVIRONMENT LD_LIBRARY_PATH=${ARENITE_DEVICE_BUILD}/tests/backend/mock_cuda)

arenite_simulator_test(mock_cuda cuda test_device.Small
                       LD_LIBRARY_PATH=${ARENITE_DEVICE_BUILD}/tests/backend/mock_cuda)

arenite_wave_tests(mock_cuda cuda 12 "${every_order}"
                   LD_LIBRARY_PATH=${ARENITE_DEVICE_BUILD}/tests/backend/mock_cuda)

arenite_dns_tests(mock_cuda cuda LD_LIBRARY_PATH=${ARENITE_DEVICE_BUILD}/tests/backend/mock_cuda)

# The real driver needs addresses that AddressSanitizer keeps for itself.
if(NOT ARENITE_SANITIZE)
    arenite_device_tests(gpu cuda "arrays;device;simulator;traffic;transpose" "" SKIP_RETURN_CODE 77)
    arenite_simulator_test(gpu cuda test_device "")
    arenite_wave_tests(gpu cuda 200 "${every_order}" "")
    arenite_dns_tests(gpu cuda "")
endif()
