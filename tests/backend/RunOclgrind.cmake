# A script: runs COMMAND on Oclgrind's simulated device, whose DRIVER it takes, and fails on any
# finding. The command must run every kernel of the files in SOURCES, if any are given.
cmake_minimum_required(VERSION 3.20)

# The oclgrind program would crash one that loads OpenCL at run time.
set(ENV{OCL_ICD_VENDORS} ${DRIVER})
set(ENV{OCLGRIND_CHECK_API} 1)
set(ENV{OCLGRIND_DATA_RACES} 1)
set(ENV{OCLGRIND_UNIFORM_WRITES} 1)
set(ENV{OCLGRIND_INST_COUNTS} 1)

# Findings leave the exit status alone, and each new context would empty OCLGRIND_LOG. So anything
# on the error stream counts, but for cmocka's line of success.
unset(ENV{OCLGRIND_LOG})
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE result OUTPUT_VARIABLE counts
                ERROR_VARIABLE findings)
string(REGEX REPLACE "\\[  PASSED  \\][^\n]*\n" "" findings "${findings}")
if(NOT result EQUAL 0 OR NOT findings STREQUAL "")
    string(SUBSTRING "${findings}" 0 20000 findings)
    message(FATAL_ERROR "Exit status ${result}\n${findings}")
endif()

foreach(source ${SOURCES})
    file(STRINGS ${source} headings REGEX "^KERNEL\\(")
    foreach(heading ${headings})
        string(REGEX REPLACE "KERNEL\\((.*)\\)" "\\1" kernel ${heading})
        if(NOT counts MATCHES "for kernel '${kernel}_[0-9]+'")
            message(SEND_ERROR "The kernel ${kernel} has not run")
        endif()
    endforeach()
endforeach()
