# libFuzzer needs clang, which the rest of the build does not, so these are compiled by custom commands.
set(fuzzers arguments options_file rules fatbin cubins finished_file probe_output cache_entry ir package
            loader_configuration)
set(replayed_runs 4000)

find_program(FUZZ_COMPILER clang-19)
find_library(FUZZ_STATIC_YAML libyaml.a HINTS ${YAML_LIBRARY_DIRS} ${YAML_LIBDIR})
if(FUZZ_COMPILER)
  execute_process(COMMAND ${FUZZ_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(GLOB fuzzer_runtime ${resources}/lib/*/libclang_rt.fuzzer*.a)
endif()
if(NOT fuzzer_runtime OR NOT FUZZ_STATIC_YAML)
  add_test(NAME fuzz COMMAND ${CMAKE_COMMAND} -E echo "skipped: needs clang-19, libclang-rt-19-dev and libyaml.a")
  set_tests_properties(fuzz PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

set(flags -std=gnu17 -O1 -gline-tables-only -U_FORTIFY_SOURCE
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)

function(compile_for_fuzzing objects_variable)
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${name} name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    # Tracing the loops of edit_distance() would take most of the time, and find nothing.
    set(untraced $<$<STREQUAL:${name},driver_base_suggestions_c>:-fno-sanitize=fuzzer>)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d COMMAND_EXPAND_LISTS VERBATIM
      COMMAND ${FUZZ_COMPILER} ${flags} ${PACKAGES_CFLAGS} ${untraced} -MMD -MF ${object}.d -c ${source} -o ${object}
              "-D$<JOIN:$<TARGET_PROPERTY:driver-settings,INTERFACE_COMPILE_DEFINITIONS>,;-D>"
              "-I$<JOIN:$<TARGET_PROPERTY:driver-settings,INTERFACE_INCLUDE_DIRECTORIES>,;-I>")
    list(APPEND objects ${object})
  endforeach()
  set(${objects_variable} ${objects} PARENT_SCOPE)
endfunction()

set(parser_sources ${driver_sources})
list(FILTER parser_sources EXCLUDE REGEX "/driver/(backend|commands|toolkit)/")
file(GLOB ir_sources ${PROJECT_SOURCE_DIR}/driver/backend/clang/device_*.c ${PROJECT_SOURCE_DIR}/driver/backend/clang/host_*.c)
compile_for_fuzzing(parser_objects ${parser_sources} ${inspect_sources} ${ir_sources}
                    ${PROJECT_SOURCE_DIR}/driver/backend/clang/ir.c ${PROJECT_SOURCE_DIR}/driver/backend/clang/names.c)
set(parsers ${CMAKE_CURRENT_BINARY_DIR}/libparsers.a)
add_custom_command(OUTPUT ${parsers} DEPENDS ${parser_objects} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -f ${parsers}
  COMMAND ${CMAKE_AR} rcs ${parsers} ${parser_objects})

file(GLOB harness_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/harness/*.c)
compile_for_fuzzing(harness_objects ${harness_sources} ${PROJECT_SOURCE_DIR}/tests/unit/check/attempt.c)
set(wrapped fail malloc calloc realloc vasprintf strdup scandir free open stat access)
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)

# A sibling of share/, so that the fuzzers find the shipped rules as the driver does.
set(directory ${PROJECT_BINARY_DIR}/fuzz)
file(MAKE_DIRECTORY ${directory})

foreach(name IN LISTS fuzzers)
  set(stem ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  compile_for_fuzzing(object ${stem}.c)
  set(inputs ${object} ${harness_objects} ${parsers} ${FUZZ_STATIC_YAML})
  add_custom_command(OUTPUT ${directory}/${name} DEPENDS ${inputs} VERBATIM
    COMMAND ${FUZZ_COMPILER} ${flags} ${wrapped} ${inputs} ${ELF_LINK_LIBRARIES} ${DEBUG_INFO_LINK_LIBRARIES}
            ${PACKAGES_LINK_LIBRARIES} -lsupc++ -o ${directory}/${name})
  list(APPEND programs ${directory}/${name})
  list(APPEND harness_sources ${stem}.c)

  add_test(NAME fuzz/${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${directory}/${name} -seed=1 -runs=${replayed_runs})
endforeach()
add_custom_target(fuzzers ALL DEPENDS ${programs})

# Never built: it puts these files into compile_commands.json, for clang-tidy.
add_library(fuzz-sources OBJECT EXCLUDE_FROM_ALL ${harness_sources})
target_link_libraries(fuzz-sources PRIVATE driver-settings)
