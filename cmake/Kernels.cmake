# Kernel sources are compiled once for each instruction set; the back end picks one at start-up.

set(ARENITE_INSTRUCTION_SETS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND ARENITE_INSTRUCTION_SETS v3 v4)
endif()

foreach(set ${ARENITE_INSTRUCTION_SETS})
    add_library(kernels_${set} OBJECT)
    target_include_directories(kernels_${set} PRIVATE include src)
    target_compile_definitions(kernels_${set} PRIVATE ARN_KERNEL_SET=${set})
    # Without -ffp-contract, GCC's -std=c11 emits no fused multiply-add.
    target_compile_options(kernels_${set} PRIVATE -ffp-contract=fast)
    if(set STREQUAL "baseline")
        target_compile_definitions(kernels_${set} PRIVATE ARN_KERNEL_TABLES)
    else()
        target_compile_options(kernels_${set} PRIVATE -march=x86-64-${set})
    endif()
    target_sources(libarenite PRIVATE $<TARGET_OBJECTS:kernels_${set}>)
endforeach()

# arenite_kernels(files...) adds kernel sources of the calling folder.
function(arenite_kernels)
    foreach(file ${ARGN})
        set(path ${CMAKE_CURRENT_SOURCE_DIR}/${file})
        set_property(GLOBAL APPEND PROPERTY ARENITE_KERNEL_SOURCES ${path})
        foreach(set ${ARENITE_INSTRUCTION_SETS})
            target_sources(kernels_${set} PRIVATE ${path})
        endforeach()
    endforeach()
endfunction()
