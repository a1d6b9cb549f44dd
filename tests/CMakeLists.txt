set(NVCC_CROSS_TOOLCHAINS "" CACHE PATH "What scripts/toolchains installed; tests that need it skip without it")

# The same driver under ASan and UBSan, for the unit and plan tests.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library(driver-sanitized STATIC ${driver_sources})
target_compile_options(driver-sanitized PUBLIC ${sanitizers} -O1)
target_link_options(driver-sanitized PUBLIC ${sanitizers})
target_link_libraries(driver-sanitized PUBLIC driver-settings)
add_executable(nvcc-cross-sanitized ${PROJECT_SOURCE_DIR}/driver/main.c)
add_library(bare-machine OBJECT stand-ins/bare_machine.c)
target_link_libraries(bare-machine PRIVATE driver-settings)
target_link_options(bare-machine INTERFACE LINKER:--wrap=stat,--wrap=access)
target_link_libraries(nvcc-cross-sanitized PRIVATE driver-sanitized bare-machine)
add_executable(inspect-sanitized ${inspect_sources})
target_link_libraries(inspect-sanitized PRIVATE driver-sanitized PkgConfig::DEBUG_INFO PkgConfig::PACKAGES)
# ASan's shadow memory is far past the limit that inspect sets itself, so the call only reads the limit.
target_link_options(inspect-sanitized PRIVATE LINKER:--wrap=setrlimit,--defsym=__wrap_setrlimit=getrlimit)
set_target_properties(driver-sanitized nvcc-cross-sanitized inspect-sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# A second tree with the installed layout.
set(tree ${PROJECT_BINARY_DIR}/sanitized)
set_target_properties(nvcc-cross-sanitized PROPERTIES OUTPUT_NAME nvcc-cross RUNTIME_OUTPUT_DIRECTORY $<1:${tree}/bin>)
set_target_properties(inspect-sanitized PROPERTIES OUTPUT_NAME inspect RUNTIME_OUTPUT_DIRECTORY $<1:${tree}/libexec/nvcc-cross>)
file(MAKE_DIRECTORY ${tree})
file(CREATE_LINK ../share ${tree}/share SYMBOLIC)

# The tests of containers and packages take these.
if(NVCC_CROSS_TOOLCHAINS)
  add_custom_target(static-programs ALL DEPENDS nvcc-cross-static inspect-static)
endif()

# All that `scripts/test --quick` needs built.
add_custom_target(quick-tests)
add_dependencies(quick-tests nvcc-cross-sanitized inspect-sanitized)

# The driver frees nothing, by design.
set(test_environment ASAN_OPTIONS=detect_leaks=0 NVCC_CROSS_TOOLCHAINS=${NVCC_CROSS_TOOLCHAINS}
    BUILD_DIRECTORY=${PROJECT_BINARY_DIR})

# Each test_NAME function in FOLDER/FILE.sh becomes the test FOLDER/FILE/NAME.
function(add_shell_tests folder program)
  file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.sh)
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    get_filename_component(group ${file} NAME_WE)
    file(STRINGS ${file} headings REGEX "^test_[a-z0-9_]+\\(\\)")
    foreach(heading IN LISTS headings)
      string(REGEX REPLACE "^test_([a-z0-9_]+).*" "\\1" name "${heading}")
      add_test(NAME ${folder}/${group}/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case ${file} ${name})
      set_tests_properties(${folder}/${group}/${name} PROPERTIES LABELS ${folder} SKIP_RETURN_CODE 77 TIMEOUT 600
                           ENVIRONMENT "X=$<TARGET_FILE:${program}>;${test_environment}")
    endforeach()
  endforeach()
endfunction()

add_shell_tests(quick nvcc-cross-sanitized)
add_shell_tests(toolchains nvcc-cross)
add_shell_tests(gpu nvcc-cross)

add_subdirectory(plans)
add_subdirectory(unit)
add_subdirectory(fuzz)
