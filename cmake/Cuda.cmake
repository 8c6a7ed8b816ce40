# Finds nvcc, which turns each kernel source into an image for the CUDA driver. Nothing is linked
# against CUDA.

# Machine code for Ampere and Hopper, and PTX that later GPUs' drivers compile. The images are not
# compressed, so that the tests can look inside.
set(ARENITE_NVCC_FLAGS -fatbin -Xfatbin=-compress=false
    "-gencode=arch=compute_80,code=\"sm_80,sm_90,compute_80\"")

find_program(ARENITE_NVCC nvcc PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)

# An nvcc may be too old for these GPUs, or refuse the host's compiler.
set(nvcc_works OFF)
if(ARENITE_NVCC AND (ARENITE_CUDA OR NOT DEFINED ARENITE_CUDA))
    set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/probe.cu)
    file(WRITE ${probe} "__global__ void probe() {}\n")
    execute_process(COMMAND ${ARENITE_NVCC} ${ARENITE_NVCC_FLAGS} ${probe} -o ${probe}.fatbin
                    RESULT_VARIABLE result ERROR_VARIABLE complaint)
    if(result EQUAL 0)
        set(nvcc_works ON)
    else()
        message(WARNING "${ARENITE_NVCC} cannot compile a kernel:\n${complaint}")
    endif()
endif()
option(ARENITE_CUDA "Compile the kernels for CUDA, which needs nvcc" ${nvcc_works})

set(ARENITE_CUDA_RELEASE 0)
if(ARENITE_CUDA)
    if(NOT nvcc_works)
        message(FATAL_ERROR "ARENITE_CUDA needs a working nvcc; ARENITE_NVCC may name one")
    endif()
    execute_process(COMMAND ${ARENITE_NVCC} --version OUTPUT_VARIABLE banner)
    string(REGEX REPLACE ".*release ([0-9]+)\\..*" "\\1" ARENITE_CUDA_RELEASE "${banner}")
endif()

# Adds the command that compiles the `variants` of a flattened source into `image`.
function(arenite_cuda_image flattened variants image)
    set(script ${PROJECT_SOURCE_DIR}/cmake/CompileCuda.cmake)
    add_custom_command(
        OUTPUT ${image}
        COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_C_COMPILER} -DNVCC=${ARENITE_NVCC}
                "-DFLAGS=${ARENITE_NVCC_FLAGS}" -DSOURCE=${flattened} "-DVARIANTS=${variants}"
                -DOUTPUT=${image} -P ${script}
        DEPENDS ${flattened} ${script}
        VERBATIM)
endfunction()
