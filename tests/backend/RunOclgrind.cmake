# A script: runs COMMAND on Oclgrind's simulated device, whose DRIVER it takes, and fails on any
# finding. The command must run all the KERNELS.
cmake_minimum_required(VERSION 3.20)

# The oclgrind program would crash one that loads OpenCL at run time.
set(ENV{OCL_ICD_VENDORS} ${DRIVER})
set(ENV{OCLGRIND_CHECK_API} 1)
set(ENV{OCLGRIND_DATA_RACES} 1)
set(ENV{OCLGRIND_UNIFORM_WRITES} 1)
set(ENV{OCLGRIND_INST_COUNTS} 1)

# Findings leave the exit status alone, and each new context would empty OCLGRIND_LOG. So anything
# on the error stream counts, but for cmocka's line of success and Arenite's word on a well.
unset(ENV{OCLGRIND_LOG})
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE result OUTPUT_VARIABLE counts
                ERROR_VARIABLE findings)
string(REGEX REPLACE "(\\[  PASSED  \\]|warning: well )[^\n]*\n" "" findings "${findings}")
if(NOT result EQUAL 0 OR NOT findings STREQUAL "")
    string(SUBSTRING "${findings}" 0 20000 findings)
    message(FATAL_ERROR "Exit status ${result}\n${findings}")
endif()

foreach(kernel ${KERNELS})
    if(NOT counts MATCHES "for kernel '${kernel}_[0-9]+'")
        message(SEND_ERROR "The kernel ${kernel} has not run")
    endif()
endforeach()
