# libarenite.so is the static library whole, and exports the functions of the public headers alone.

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/arenite/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
set(exports "")
foreach(header ${public_headers})
    file(STRINGS ${header} declarations REGEX "^[a-z][a-z_ ]*[ *]arn_[a-z_]+\\(")
    list(FILTER declarations EXCLUDE REGEX "^typedef")
    string(REGEX MATCHALL "arn_[a-z_]+\\(" names "${declarations}")
    list(TRANSFORM names REPLACE "\\(" "")
    foreach(name ${names})
        string(APPEND exports "        ${name};\n")
    endforeach()
endforeach()
set(export_list ${PROJECT_BINARY_DIR}/libarenite.map)
file(CONFIGURE OUTPUT ${export_list} CONTENT "{\n    global:\n${exports}    local:\n        *;\n};\n")

file(CONFIGURE OUTPUT shared.c CONTENT "/* CMake wants a source. */\n#include \"arenite/arenite.h\"\n")
add_library(arenite_shared SHARED ${PROJECT_BINARY_DIR}/shared.c)
add_library(arenite::arenite ALIAS arenite_shared)
set_target_properties(arenite_shared PROPERTIES OUTPUT_NAME arenite EXPORT_NAME arenite
                      LINK_DEPENDS ${export_list} INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(arenite_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_options(arenite_shared PRIVATE LINKER:--version-script=${export_list} LINKER:-z,defs)
target_link_options(arenite_shared PRIVATE
                    LINKER:--whole-archive,$<TARGET_FILE:libarenite>,--no-whole-archive)
target_link_libraries(arenite_shared PRIVATE libarenite)
