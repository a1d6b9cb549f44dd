# The programs of every package, which need no library at all: not ours, and no glibc as new as this machine's.
# Only packaging builds them, so that nobody else needs the static libraries.
add_executable(nvcc-cross-static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:entry>)
add_executable(inspect-static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:inspection>)
# Not all that pkg-config lists for libarchive: we read no format that needs libxml2, and no disk.
set(package_libraries -ljansson -larchive -lnettle -llzma -lzstd -llz4 -lbz2 -lz)
# It comes last, so that it is taken only where elfutils needs it.
add_library(elfutils-trees STATIC EXCLUDE_FROM_ALL packaging/elfutils_trees.c)
target_link_libraries(elfutils-trees PRIVATE driver-settings)
foreach(program nvcc-cross inspect)
  add_dependencies(${program}-static driver dispatch twin-support elfutils-trees)
  target_link_libraries(${program}-static PRIVATE -static-pie $<TARGET_FILE:driver> -Wl,--start-group
    ${YAML_STATIC_LDFLAGS} ${ELF_STATIC_LDFLAGS} ${DEBUG_INFO_STATIC_LDFLAGS} ${package_libraries} -lsupc++ -Wl,--end-group
    $<TARGET_FILE:elfutils-trees>)
  set_target_properties(${program}-static PROPERTIES OUTPUT_NAME ${program}
                        RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/static>)
endforeach()

install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${PROJECT_BINARY_DIR}\"
                              --target nvcc-cross-static inspect-static COMMAND_ERROR_IS_FATAL ANY)"
        COMPONENT static-programs EXCLUDE_FROM_ALL)
install(TARGETS nvcc-cross-static RUNTIME DESTINATION bin COMPONENT static-programs EXCLUDE_FROM_ALL)
install(TARGETS inspect-static RUNTIME DESTINATION libexec/nvcc-cross COMPONENT static-programs EXCLUDE_FROM_ALL)
