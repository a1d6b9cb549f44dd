# Installs, with each set of programs, the licences of what their links took in.
foreach(program nvcc-cross inspect dispatch nvcc-cross-static inspect-static)
  target_link_options(${program} PRIVATE "LINKER:-Map=${PROJECT_BINARY_DIR}/${program}.map")
endforeach()

function(install_licences suffix)
  install(CODE "
    execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/packaging/copy-licences\"
                            \"\${destination}/${manual}/licences\"
                            nvcc-cross${suffix}.map inspect${suffix}.map dispatch.map
                            \"${UTHASH_INCLUDE_DIR}/uthash.h\" \"${XXHASH_INCLUDE_DIR}/xxhash.h\"
                    WORKING_DIRECTORY \"${PROJECT_BINARY_DIR}\" RESULT_VARIABLE failure)
    if(failure AND CPACK_GENERATOR AND EXISTS /etc/debian_version)
      message(FATAL_ERROR \"The licences of the linked libraries were not found.\")
    elseif(failure)
      message(WARNING \"dpkg has no licences for the linked libraries. Add them before you pass these programs on.\")
    endif()" ${ARGN})
endfunction()

# The prefix may be relative to where `cmake --install` runs.
install(CODE [[get_filename_component(destination "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" ABSOLUTE)]] ALL_COMPONENTS)
install_licences("" COMPONENT programs)
install_licences(-static COMPONENT static-programs EXCLUDE_FROM_ALL)
