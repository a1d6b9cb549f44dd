# The project's own toolchain file, which before-project.cmake has named. It finds the target's system already set,
# which vcpkg's needs. It may include ours in turn, as Conan's does.
if(NVCC_CROSS_OWN_TOOLCHAIN_FILE AND NOT nvcc_cross_is_in_own_file)
  set(nvcc_cross_is_in_own_file ON)
  include("${NVCC_CROSS_OWN_TOOLCHAIN_FILE}")
  unset(nvcc_cross_is_in_own_file)
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" nvcc_cross_processor)
  if(nvcc_cross_processor AND NOT nvcc_cross_processor MATCHES "^(${NVCC_CROSS_CPU_NAMES})$")
    message(FATAL_ERROR "nvcc-cross: error: ${NVCC_CROSS_OWN_TOOLCHAIN_FILE} is for ${CMAKE_SYSTEM_PROCESSOR}, "
                        "and the target is not; leave that file out, or configure this project without --cross-exec")
  endif()
endif()
