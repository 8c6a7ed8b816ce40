cmake_minimum_required(VERSION 3.20)
project(simulate LANGUAGES C)

find_package(arenite 0.1 REQUIRED)
add_executable(simulate simulate.c)
target_link_libraries(simulate PRIVATE arenite::arenite)
