add_executable(arenite
    arguments.c cases.c commands.c console.c decks.c help.c like_flow.c main.c output_path.c
    signals.c solve.c solve_krylov.c solve_wz.c values.c)
target_link_libraries(arenite PRIVATE libarenite)
set_target_properties(arenite PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(serve)
