arenite_test(team)

# Every kernel source must stay valid for a device.
find_program(CLANG_PROGRAM clang)
if(CLANG_PROGRAM)
    get_property(kernel_sources GLOBAL PROPERTY ARENITE_KERNEL_SOURCES)
    foreach(source ${kernel_sources})
        get_filename_component(name ${source} NAME_WE)
        add_test(NAME backend.opencl.${name}
                 COMMAND ${CLANG_PROGRAM} -x cl -cl-std=CL1.2 -target spir64 -fsyntax-only
                         -Wall -Wextra -Werror -DARN_VARIANT=0 -I ${PROJECT_SOURCE_DIR}/src ${source})
    endforeach()
else()
    message(STATUS "No clang: the kernels will not be compiled as OpenCL C")
endif()
