# With a sysroot, CMake searches only under its roots. The user's own trees hold what was built for the target, so
# they are roots too. /usr and its like mean the board's.
function(nvcc_cross_add_own_prefixes)
  string(REPLACE ":" ";" prefixes "$ENV{CMAKE_PREFIX_PATH}")
  list(APPEND prefixes ${CMAKE_PREFIX_PATH} ${CMAKE_STAGING_PREFIX} ${CMAKE_INSTALL_PREFIX} "${CMAKE_SOURCE_DIR}"
       "${CMAKE_BINARY_DIR}")
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "_ROOT(_DIR)?$")
  foreach(name IN LISTS names)
    list(APPEND prefixes ${${name}})
  endforeach()
  list(FILTER prefixes EXCLUDE REGEX "^(/usr|/usr/local|/usr/(local/)?(lib|lib64|include|share)(/.*)?|/opt)?/?$")
  foreach(prefix IN LISTS prefixes)
    get_filename_component(prefix "${prefix}" ABSOLUTE)
    list(APPEND CMAKE_FIND_ROOT_PATH "${prefix}")
  endforeach()
  list(REMOVE_DUPLICATES CMAKE_FIND_ROOT_PATH)
  set(CMAKE_FIND_ROOT_PATH "${CMAKE_FIND_ROOT_PATH}" PARENT_SCOPE)
endfunction()

nvcc_cross_add_own_prefixes()
