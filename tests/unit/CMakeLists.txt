add_library(unit-check OBJECT check/check.c)
target_link_libraries(unit-check PUBLIC driver-sanitized)

file(GLOB files CONFIGURE_DEPENDS *.c)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  add_executable(unit-${name} ${file})
  target_link_libraries(unit-${name} PRIVATE unit-check)
  add_dependencies(quick-tests unit-${name})
  # A sibling of share/, so that the tests find the shipped rules as the driver does.
  set_target_properties(unit-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/unit>)
  add_test(NAME unit/${name} COMMAND unit-${name})
  set_tests_properties(unit/${name} PROPERTIES LABELS quick TIMEOUT 60 ENVIRONMENT "${test_environment}")
endforeach()
