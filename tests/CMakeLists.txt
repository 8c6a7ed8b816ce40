add_library(test_support STATIC support/check.c support/samples.c support/scratch.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC libarenite ${CMOCKA_LIBRARY})

# arenite_test(name [more sources]) makes test_<name>.c of the calling folder a test.
function(arenite_test name)
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    add_executable(test_${folder}_${name} test_${name}.c ${ARGN})
    target_link_libraries(test_${folder}_${name} PRIVATE test_support)
    add_test(NAME ${folder}.${name} COMMAND test_${folder}_${name})
endfunction()

# A long test of the calling folder that started last would leave the other cores idle.
function(arenite_start_first)
    set_tests_properties(${ARGN} PROPERTIES COST 1000)
endfunction()

# The stored samples have a case for every command.
set(has_every_command OFF)
if(ARENITE_DNS AND ARENITE_SEGY AND ARENITE_PNG)
    set(has_every_command ON)
endif()

foreach(folder core backend linalg io deck reservoir match wave dns app faults fuzz install python)
    add_subdirectory(${folder})
endforeach()
