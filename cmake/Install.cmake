# What `cmake --install`, CPack and pip install.
include(GNUInstallDirs)
set_target_properties(arenite PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(program_folder ${CMAKE_INSTALL_BINDIR})
set(data_folder ${CMAKE_INSTALL_DATADIR})
if(SKBUILD)
    set(program_folder ${SKBUILD_SCRIPTS_DIR})
    set(data_folder ${SKBUILD_DATA_DIR}/share)
endif()
install(TARGETS arenite DESTINATION ${program_folder})
install(DIRECTORY docs examples DESTINATION ${data_folder}/doc/arenite PATTERN __pycache__ EXCLUDE)
install(FILES README.md DESTINATION ${data_folder}/doc/arenite)

# Installs what a command of the program prints.
function(arenite_install_printed command name folder)
    set(file ${PROJECT_BINARY_DIR}/share/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
    add_custom_command(OUTPUT ${file} COMMAND arenite ${command} > ${file} DEPENDS arenite)
    add_custom_target(arenite_${command} ALL DEPENDS ${file})
    install(FILES ${file} DESTINATION ${data_folder}/${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    arenite_install_printed(manual arenite.1 man/man1)
    arenite_install_printed(completion arenite bash-completion/completions)
endif()

if(SKBUILD) # a wheel cannot hold the links of a versioned library
    install(TARGETS arenite_shared DESTINATION arenite)
    return()
endif()

# ---- For programs in C ----

set_target_properties(arenite_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
install(TARGETS arenite_shared EXPORT arenite INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/arenite TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/arenite)
write_basic_package_version_file(arenite-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT arenite NAMESPACE arenite:: FILE arenite-config.cmake DESTINATION ${cmake_folder})
install(FILES ${PROJECT_BINARY_DIR}/arenite-config-version.cmake DESTINATION ${cmake_folder})

# Its paths count from the file itself, so that any prefix may be chosen at the install.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/arenite.pc.in arenite.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/arenite.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- The Debian package ----

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Arenite project")
set(CPACK_PACKAGE_DESCRIPTION "Arenite runs Eclipse decks, matches their history and forecasts. It also models
seismic waves and incompressible flow, and is a library of linear solvers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ocl-icd-libopencl1")
if(ARENITE_SPLIT) # these are started or loaded later, so the linker does not know of them
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openmpi-bin, libhypre-dev")
endif()
include(CPack)
