add_library(mock_cuda SHARED driver.c fibres.c image.c memory.c modules.c)
set_target_properties(mock_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1 C_VISIBILITY_PRESET hidden)
target_include_directories(mock_cuda PRIVATE . ${PROJECT_SOURCE_DIR}/include
                                             ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(mock_cuda PRIVATE ARN_CUDA_RELEASE=${ARENITE_CUDA_RELEASE})
target_link_libraries(mock_cuda PRIVATE m Threads::Threads)

# Neither the sanitizers nor a shadow stack can follow the fibres. -O1 is the quickest overall.
target_compile_options(mock_cuda PRIVATE -O1 -fno-sanitize=all -fcf-protection=none
                                         -Wno-unknown-pragmas)

# LeakSanitizer may crash on thread-local storage that is allocated after start-up.
target_compile_options(mock_cuda PRIVATE -ftls-model=initial-exec)

get_property(modules GLOBAL PROPERTY ARENITE_KERNEL_MODULES)
foreach(module ${modules})
    get_property(included GLOBAL PROPERTY ARENITE_SOURCE_OF_${module})
    get_property(variants GLOBAL PROPERTY ARENITE_VARIANTS_OF_${module})
    foreach(variant ${variants})
        configure_file(kernel_variant.c.in ${module}.${variant}.c @ONLY)
        target_sources(mock_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${module}.${variant}.c)
    endforeach()
endforeach()
