# Under --cross-exec, project() reads this first. By then the project has named its own toolchain file, if it has
# one, and CMake has not read that yet.
foreach(nvcc_cross_file IN LISTS NVCC_CROSS_PROJECT_INCLUDE_BEFORE)
  include("${nvcc_cross_file}")
endforeach()

function(nvcc_cross_combine_toolchain_files)
  set(ours "${NVCC_CROSS_DIRECTORY}/toolchain.cmake")
  if(CMAKE_SYSTEM_LOADED AND NOT DEFINED NVCC_CROSS_CPU_NAMES)
    message(FATAL_ERROR "nvcc-cross: error: the project enables a language before project(), so CMake has missed our "
                        "toolchain file\n  fix: configure again with: --fresh --toolchain ${ours}")
  endif()
  set(combined "${CMAKE_BINARY_DIR}/CMakeFiles/nvcc-cross-toolchain.cmake")
  if(NOT DEFINED ENV{CMAKE_TOOLCHAIN_FILE})
    set(ENV{CMAKE_TOOLCHAIN_FILE} "${ours}")
  endif()
  if(NOT CMAKE_TOOLCHAIN_FILE)
    set(CMAKE_TOOLCHAIN_FILE "${ours}" CACHE FILEPATH "The CMake toolchain file" FORCE)
    set(CMAKE_TOOLCHAIN_FILE "${ours}" PARENT_SCOPE)
    return()
  endif()
  # CMake tries a relative path in these two places.
  get_filename_component(theirs "${CMAKE_TOOLCHAIN_FILE}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
  if(NOT EXISTS "${theirs}")
    get_filename_component(theirs "${CMAKE_TOOLCHAIN_FILE}" ABSOLUTE)
  endif()
  if(EXISTS "${theirs}" AND NOT theirs STREQUAL ours AND NOT theirs STREQUAL combined)
    file(WRITE "${combined}" "set(NVCC_CROSS_OWN_TOOLCHAIN_FILE [==[${theirs}]==])\ninclude([==[${ours}]==])\n")
    set(CMAKE_TOOLCHAIN_FILE "${combined}" PARENT_SCOPE)
  endif()
endfunction()

nvcc_cross_combine_toolchain_files()
