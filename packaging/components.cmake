# cpack reads this once for each generator. The tarball takes the static programs in place of the others.
if(CPACK_GENERATOR STREQUAL TGZ)
  list(SUBLIST CPACK_INSTALL_CMAKE_PROJECTS 0 2 project)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${project} Unspecified / ${project} static-programs /)
endif()
