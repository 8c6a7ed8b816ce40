cmake_minimum_required(VERSION 3.20)
project(arenite VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A parallel reservoir simulator with history matching built in")

option(ARENITE_WERROR "Treat warnings as errors" OFF)
option(ARENITE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ARENITE_FUZZ "With the sanitizers and clang, build the libFuzzer targets" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -fno-math-errno
                    -fno-semantic-interposition)
if(ARENITE_WERROR)
    add_compile_options(-Werror)
endif()
if(ARENITE_SANITIZE) # instrumented code takes up to ten times as long to compile at -O3
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
    add_compile_definitions(ARN_SANITIZED)
    add_link_options(-fsanitize=address,undefined)
endif()
if(ARENITE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)

# The target is `libarenite` so that the program's can be `arenite`.
add_library(libarenite)
set_target_properties(libarenite PROPERTIES OUTPUT_NAME arenite)
target_include_directories(libarenite PUBLIC include PRIVATE src)
target_compile_definitions(libarenite PRIVATE ARN_VERSION="${PROJECT_VERSION}")
target_link_libraries(libarenite PUBLIC m Threads::Threads)

include(CMakeDependentOption)
include(cmake/Embed.cmake)
include(cmake/Kernels.cmake)

# A folder includes only folders before it in this list.
foreach(folder core backend linalg io deck reservoir match wave dns view)
    add_subdirectory(src/${folder})
endforeach()
add_subdirectory(app)
if(NOT ARENITE_SANITIZE)
    include(cmake/SharedLibrary.cmake)
    include(cmake/Install.cmake)
endif()
if(SKBUILD)
    return()
endif()

foreach(suite kernels pressure sparse wave wz)
    add_subdirectory(bench/${suite})
endforeach()

find_library(CMOCKA_LIBRARY cmocka)
cmake_dependent_option(ARENITE_TESTS "Build the tests" ON CMOCKA_LIBRARY OFF)
if(ARENITE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
