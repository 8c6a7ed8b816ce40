add_executable(arenite arguments.c console.c main.c)
target_link_libraries(arenite PRIVATE libarenite)
set_target_properties(arenite PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
