# What an installation holds, and the .deb of it. Nothing in it names its prefix.

# Installs a folder of the checkout, and links it at the same place in the build tree, where
# sim/base/install_paths.c finds it just as it does in an installation.
function(fencepost_data source destination)
  cmake_path(GET destination PARENT_PATH parent)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${source}" "${PROJECT_BINARY_DIR}/${destination}"
       SYMBOLIC)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${source}/" DESTINATION "${destination}")
endfunction()

function(fencepost_link target name)
  string(MAKE_C_IDENTIFIER "${name}" link)
  cmake_path(GET name PARENT_PATH folder)
  cmake_path(GET name FILENAME file)
  file(CREATE_LINK "${target}" "${CMAKE_CURRENT_BINARY_DIR}/${link}" SYMBOLIC)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${link}" DESTINATION "${folder}" RENAME "${file}")
endfunction()

# Installs the template NAME.in, filled in by a script that asks the built commands about themselves.
function(fencepost_generate name script destination)
  install(CODE "
    set(SIMULATE [[$<TARGET_FILE:simulate>]])
    set(SIMULATE_CC [[$<TARGET_FILE:simulate-cc>]])
    set(VERSION ${PROJECT_VERSION})
    include([[${CMAKE_CURRENT_SOURCE_DIR}/${script}]])
    set(output \"\${CMAKE_INSTALL_PREFIX}/${destination}/${name}\")
    message(STATUS \"Installing: \$ENV{DESTDIR}\${output}\")
    configure_file([[${CMAKE_CURRENT_SOURCE_DIR}/${name}.in]] \"\$ENV{DESTDIR}\${output}\" @ONLY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${output}\")")
endfunction()

install(TARGETS simulate simulate-cc DESTINATION bin)
fencepost_data(include include/fencepost)
fencepost_data(platforms share/fencepost/platforms)
fencepost_data(scenarios/lessons share/fencepost/lessons)
fencepost_data(kit share/fencepost/kit)

# For builds that insist on these names. Off the PATH, so that they do not hide a real MPI's.
fencepost_link(../../../bin/simulate-cc lib/fencepost/bin/mpicc)
fencepost_link(../../../bin/simulate-cc lib/fencepost/bin/mpicxx)
fencepost_generate(fencepost.pc PkgConfig.cmake lib/pkgconfig)

fencepost_generate(simulate.1 ManPage.cmake share/man/man1)
fencepost_link(simulate.1 share/man/man1/simulate-cc.1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME simulate)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/fencepost)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION share/doc/fencepost)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/fencepost RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Fencepost project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs ordinary MPI C programs on a simulated cluster, and shows their times,\noverlap, timelines and misuse of MPI.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Users' programs are compiled, and charts drawn, when the commands run.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, g++, libc6-dev, gnuplot-nox, fonts-dejavu-core")
include(CPack)
