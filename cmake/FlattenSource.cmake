# A script: writes the kernel source SOURCE to OUTPUT with its includes in place, for an OpenCL
# driver to compile. It also takes the C COMPILER and the INCLUDE_FOLDER, and leaves OUTPUT.d.
cmake_minimum_required(VERSION 3.20)

# The compiler knows which headers a device sees. The others stay as includes, in dead branches.
execute_process(
    COMMAND ${COMPILER} -MM -MQ ${OUTPUT} -MF ${OUTPUT}.d -D__OPENCL_C_VERSION__=120
            -DARN_VARIANT=0 -I ${INCLUDE_FOLDER} ${SOURCE}
    COMMAND_ERROR_IS_FATAL ANY)
file(READ ${OUTPUT}.d seen_by_device)

# A header goes in wherever it is included, since the first place may be a dead branch too. The
# #line directives make a driver's log point to the real files.
function(flatten name enclosing result)
    file(READ ${INCLUDE_FOLDER}/${name} text)
    list(APPEND enclosing ${name})
    set(flat "#line 1 \"${name}\"\n")
    set(line 1)
    while(text MATCHES "#include \"([^\"]+)\"[^\n]*\n")
        set(directive "${CMAKE_MATCH_0}")
        set(header ${CMAKE_MATCH_1})
        string(FIND "${text}" "${directive}" begin)
        string(LENGTH "${directive}" length)
        math(EXPR end "${begin} + ${length}")
        string(SUBSTRING "${text}" 0 ${begin} before)
        string(SUBSTRING "${text}" ${end} -1 text)
        string(REGEX REPLACE "[^\n]" "" line_ends "${before}")
        string(LENGTH "${line_ends}" passed)
        math(EXPR line "${line} + ${passed} + 1")

        string(FIND "${seen_by_device}" "/${header}" place)
        if(header IN_LIST enclosing)
            set(directive "")
        elseif(place GREATER_EQUAL 0)
            flatten(${header} "${enclosing}" directive)
        endif()
        string(APPEND flat "${before}${directive}#line ${line} \"${name}\"\n")
    endwhile()
    set(${result} "${flat}${text}" PARENT_SCOPE)
endfunction()

file(RELATIVE_PATH name ${INCLUDE_FOLDER} ${SOURCE})
flatten(${name} "" flat)
file(WRITE ${OUTPUT} "${flat}")
