# A kernel source is compiled once for each of its variants (src/backend/variant.h) and each
# instruction set, and embedded for the devices. The back end picks among them at run time.

option(ARENITE_AVX512 "Compile the kernels for x86-64-v4 too" ON)
set(ARENITE_INSTRUCTION_SETS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND ARENITE_INSTRUCTION_SETS v3)
    if(ARENITE_AVX512)
        list(APPEND ARENITE_INSTRUCTION_SETS v4)
    else()
        add_compile_definitions(ARN_WITHOUT_V4)
    endif()
endif()

set(ARENITE_KERNEL_FOLDER ${PROJECT_BINARY_DIR}/kernels)
set(ARENITE_DEVICE_BUILD ${PROJECT_BINARY_DIR} CACHE PATH
    "A finished build of these sources, whose CUDA images, mock driver and PoCL cache to use")
option(ARENITE_REUSE_KERNELS "Take the host's kernels from that build too" OFF)

foreach(set ${ARENITE_INSTRUCTION_SETS})
    add_library(kernels_${set} OBJECT EXCLUDE_FROM_ALL)
    target_include_directories(kernels_${set} PRIVATE include src)
    target_compile_definitions(kernels_${set} PRIVATE ARN_KERNEL_SET=${set})
    # Without -ffp-contract, GCC's -std=c11 emits no fused multiply-add.
    target_compile_options(kernels_${set} PRIVATE -ffp-contract=fast)
    if(set STREQUAL "baseline")
        target_compile_definitions(kernels_${set} PRIVATE ARN_KERNEL_TABLES)
    else()
        target_compile_options(kernels_${set} PRIVATE -march=x86-64-${set})
    endif()
    set(objects $<TARGET_OBJECTS:kernels_${set}>)
    file(GENERATE OUTPUT kernels/${set}.objects CONTENT "${objects}")
    if(ARENITE_REUSE_KERNELS)
        file(READ ${ARENITE_DEVICE_BUILD}/kernels/${set}.objects objects)
    endif()
    target_sources(libarenite PRIVATE ${objects})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/Cuda.cmake)

# Describes a kernel source to the back ends, and embeds what the devices need of it.
function(arenite_kernel_module module source bits variants)
    set(flattened ${ARENITE_KERNEL_FOLDER}/${module}.cl)
    set(script ${PROJECT_SOURCE_DIR}/cmake/FlattenSource.cmake)
    add_custom_command(
        OUTPUT ${flattened}
        COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_C_COMPILER} -DSOURCE=${source}
                -DINCLUDE_FOLDER=${PROJECT_SOURCE_DIR}/src -DOUTPUT=${flattened} -P ${script}
        DEPENDS ${source} ${script}
        DEPFILE ${flattened}.d
        VERBATIM)
    set(embedded ${flattened})

    if(ARENITE_CUDA)
        set(image ${ARENITE_DEVICE_BUILD}/kernels/${module}.fatbin)
        list(APPEND embedded ${image})
        if(ARENITE_DEVICE_BUILD STREQUAL PROJECT_BINARY_DIR)
            arenite_cuda_image(${flattened} "${variants}" ${image})
        endif()
    endif()

    # A target of its own, since what a command makes is known only in the command's folder.
    set(description ${ARENITE_KERNEL_FOLDER}/${module}.module.c)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/kernel_module.c.in ${description} @ONLY)
    set_source_files_properties(${description} PROPERTIES OBJECT_DEPENDS "${embedded}")
    add_library(module_${module} OBJECT ${description})
    target_include_directories(module_${module} PRIVATE ${PROJECT_SOURCE_DIR}/include
                                                        ${PROJECT_SOURCE_DIR}/src)
    target_sources(libarenite PRIVATE $<TARGET_OBJECTS:module_${module}>)
endfunction()

# arenite_kernels(file [BLOCK] [WIDTH] [PRECISION]) adds a kernel source of the calling folder, and
# names what it varies by. RADIUS may stand alone in place of these.
function(arenite_kernels file)
    cmake_parse_arguments(BY "BLOCK;WIDTH;PRECISION;RADIUS" "" "" ${ARGN})
    set(bits 0)
    set(axes BLOCK WIDTH PRECISION RADIUS)
    set(masks 3 4 8 19)
    foreach(axis mask IN ZIP_LISTS axes masks)
        if(BY_${axis})
            math(EXPR bits "${bits} | ${mask}")
        endif()
    endforeach()

    set(variants "")
    set(listing "")
    foreach(variant RANGE ${bits})
        math(EXPR foreign "${variant} & ~${bits}")
        if(foreign EQUAL 0 AND NOT variant EQUAL 18) # no stencil has the radius 7
            list(APPEND variants ${variant})
            string(APPEND listing " X(name, ${variant})")
        endif()
    endforeach()

    get_filename_component(module ${file} NAME_WE)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    file(RELATIVE_PATH included ${PROJECT_SOURCE_DIR}/src ${source})
    set_property(GLOBAL APPEND PROPERTY ARENITE_KERNEL_MODULES ${module})
    set_property(GLOBAL PROPERTY ARENITE_SOURCE_OF_${module} ${included})
    set_property(GLOBAL PROPERTY ARENITE_VARIANTS_OF_${module} ${variants})
    foreach(variant ${variants})
        set(unit ${ARENITE_KERNEL_FOLDER}/${module}.${variant}.c)
        configure_file(${PROJECT_SOURCE_DIR}/cmake/kernel_variant.c.in ${unit} @ONLY)
        foreach(set ${ARENITE_INSTRUCTION_SETS})
            target_sources(kernels_${set} PRIVATE ${unit})
        endforeach()
    endforeach()
    arenite_kernel_module(${module} ${source} ${bits} "${variants}")
endfunction()

# Adds *.simd.c files of the calling folder, which are for the host alone (src/backend/sets.h).
function(arenite_simd_sources)
    foreach(set ${ARENITE_INSTRUCTION_SETS})
        target_sources(kernels_${set} PRIVATE ${ARGN})
    endforeach()
endfunction()
