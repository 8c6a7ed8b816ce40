# A script: runs COMMAND on Oclgrind's simulated device, whose DRIVER it takes, and fails on any
# finding. Oclgrind leaves the exit status alone, so the findings go to the file LOG. The command
# must run every kernel of the files in SOURCES, if any are given.
cmake_minimum_required(VERSION 3.20)

# The oclgrind program would crash one that loads OpenCL at run time.
set(ENV{OCL_ICD_VENDORS} ${DRIVER})
set(ENV{OCLGRIND_CHECK_API} 1)
set(ENV{OCLGRIND_DATA_RACES} 1)
set(ENV{OCLGRIND_UNIFORM_WRITES} 1)
set(ENV{OCLGRIND_INST_COUNTS} 1)
set(ENV{OCLGRIND_LOG} ${LOG})
file(REMOVE ${LOG})
execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE counts COMMAND_ERROR_IS_FATAL ANY)
file(READ ${LOG} findings LIMIT 20000)
if(findings)
    message(FATAL_ERROR "${findings}")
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
