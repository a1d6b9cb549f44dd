# An ExternalProject is configured during the build, which may run without --cross-exec. In a tree that was configured
# with it, those steps get the target's tools all the same.
if(DEFINED ENV{NVCC_CROSS_BUILD})
  set(NVCC_CROSS_IS_EXEC_TREE ON CACHE INTERNAL "")
endif()

function(nvcc_cross_steer_external_projects directory)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(is_external TARGET ${target} PROPERTY _EP_IS_EXTERNAL_PROJECT)
    if(is_external)
      # Ninja reads it only from the directory.
      set_property(DIRECTORY "${directory}" PROPERTY RULE_LAUNCH_CUSTOM ". ${NVCC_CROSS_EXEC_SCRIPT} &&")
    endif()
  endforeach()
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    nvcc_cross_steer_external_projects("${child}")
  endforeach()
endfunction()

if(NVCC_CROSS_IS_EXEC_TREE AND NOT CMAKE_VERSION VERSION_LESS 3.19)
  cmake_language(DEFER CALL nvcc_cross_steer_external_projects "${CMAKE_SOURCE_DIR}")
endif()
