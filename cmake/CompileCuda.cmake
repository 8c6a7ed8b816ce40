# A script: compiles the VARIANTS of a flattened SOURCE into the image OUTPUT, and leaves what ptxas
# says of each kernel in OUTPUT.log. It also takes the C COMPILER, NVCC and its FLAGS.
cmake_minimum_required(VERSION 3.20)

# nvcc takes longer to start than to compile a variant, so all go into one file.
set(all "")
foreach(variant ${VARIANTS})
    execute_process(COMMAND ${COMPILER} -E -x c -D__CUDACC__ -DARN_VARIANT=${variant} ${SOURCE}
                    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(APPEND all "namespace variant_${variant} {\n${text}}\n")
endforeach()
file(WRITE ${OUTPUT}.cu "${all}")

execute_process(COMMAND ${NVCC} ${FLAGS} -Xptxas=-v ${OUTPUT}.cu -o ${OUTPUT}
                RESULT_VARIABLE result OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(NOT result EQUAL 0)
    message(FATAL_ERROR "${log}")
endif()
file(WRITE ${OUTPUT}.log "${log}")
