# arenite_embed(target symbol files...) gives a target the text files, which count from the project's
# folder, as `const char *const symbol[]`: a name and a text for each, and then NULL.
function(arenite_embed target symbol)
    set(definitions "")
    set(entries "")
    foreach(file ${ARGN})
        string(MAKE_C_IDENTIFIER "${symbol}_${file}" name)
        string(APPEND definitions "ARN_EMBED(${name}, \"${PROJECT_SOURCE_DIR}/${file}\");\n")
        string(APPEND entries "    \"${file}\", ${name},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    file(CONFIGURE OUTPUT ${source} CONTENT "/* Generated: embedded files. */
#include \"backend/embed.h\"

${definitions}
const char *const ${symbol}[] = {
${entries}    0};
")
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}")
    add_library(${symbol} OBJECT ${source})
    target_include_directories(${symbol} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()
