# The default prefix is /usr/local, where the target's files would replace this machine's own. This is the first
# rule of cmake_install.cmake, so nothing is installed in part.
# It steps out of the test for its component, since ALL_COMPONENTS would give CPack an empty package to make.
get_property(nvcc_cross_has_guard GLOBAL PROPERTY NVCC_CROSS_HAS_INSTALL_GUARD)
get_property(nvcc_cross_role GLOBAL PROPERTY CMAKE_ROLE)
if(NOT nvcc_cross_has_guard AND nvcc_cross_role STREQUAL "PROJECT")
  set_property(GLOBAL PROPERTY NVCC_CROSS_HAS_INSTALL_GUARD ON)
  install(CODE [[
  endif()
  if("$ENV{DESTDIR}" STREQUAL "" AND CMAKE_INSTALL_PREFIX MATCHES "^(/usr|/usr/local)?/*$")
    message(FATAL_ERROR "nvcc-cross: error: these files are for another machine, so they are not installed into this machine's ${CMAKE_INSTALL_PREFIX}\n  fix: set DESTDIR to a folder for them, or to / if you do want them there")
  endif()
  if(FALSE)]] COMPONENT "")
endif()
