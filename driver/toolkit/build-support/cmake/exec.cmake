# --cross-exec gives this to cmake with -C, after the user's own options. Only CMake knows where a preset's tree is.
get_filename_component(directory "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(toolchain "${directory}/toolchain.cmake")
set(hook "${directory}/libexec/before-project.cmake")

if(CMAKE_CACHEFILE_DIR AND NOT NVCC_CROSS_DIRECTORY STREQUAL directory AND NOT CMAKE_TOOLCHAIN_FILE STREQUAL toolchain)
  message(@REFUSAL@)
endif()
set(NVCC_CROSS_DIRECTORY "${directory}" CACHE INTERNAL "")

# It would keep a project from setting its own default. The hook puts it back.
if("$ENV{CMAKE_TOOLCHAIN_FILE}" STREQUAL toolchain)
  unset(ENV{CMAKE_TOOLCHAIN_FILE})
endif()
if(NOT CMAKE_PROJECT_INCLUDE_BEFORE STREQUAL hook)
  set(NVCC_CROSS_PROJECT_INCLUDE_BEFORE "${CMAKE_PROJECT_INCLUDE_BEFORE}" CACHE INTERNAL "")
  set(CMAKE_PROJECT_INCLUDE_BEFORE "${hook}" CACHE STRING "From nvcc-cross, which also reads yours" FORCE)
endif()

# An enable_language() before project(), as in OpenCV, reads the toolchain file before the hook has run.
if(EXISTS "${CMAKE_SOURCE_DIR}/CMakeLists.txt")
  file(READ "${CMAKE_SOURCE_DIR}/CMakeLists.txt" text)
  string(TOLOWER "\n${text}" text)
  string(REGEX MATCH "\n[ \t]*(enable_language|project)[ \t]*\\(" first "${text}")
  if(first MATCHES enable_language)
    set(NVCC_CROSS_PROJECT_INCLUDE_BEFORE "")
    include("${hook}")
    set(CMAKE_TOOLCHAIN_FILE "${CMAKE_TOOLCHAIN_FILE}" CACHE FILEPATH "The CMake toolchain file" FORCE)
  endif()
endif()
