# The system's own first: a version manager's shim costs more than a whole plan test.
find_program(NVCC_CROSS_PYTHON python3 HINTS /usr/bin)
if(NOT NVCC_CROSS_PYTHON)
  message(STATUS "The plan tests are left out: they need python3")
  return()
endif()

set(stand_ins ${PROJECT_SOURCE_DIR}/tests/stand-ins)
add_custom_command(OUTPUT stand-ins.stamp DEPENDS ${stand_ins}/build.py ${stand_ins}/elf.py
                   COMMAND ${NVCC_CROSS_PYTHON} -B ${stand_ins}/build.py ${PROJECT_BINARY_DIR}/stand-ins
                   COMMAND ${CMAKE_COMMAND} -E touch stand-ins.stamp
                   COMMENT "Writing the stand-in toolkits and compilers" VERBATIM)
add_custom_target(stand-ins ALL DEPENDS stand-ins.stamp)
add_dependencies(quick-tests stand-ins)

# GROUP/NAME.plan becomes the test plans/GROUP/NAME.
file(GLOB plans CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.plan)
foreach(plan IN LISTS plans)
  string(REGEX REPLACE "(.*)\\.plan" "plans/\\1" name ${plan})
  add_test(NAME ${name} COMMAND ${NVCC_CROSS_PYTHON} -IS tests/run-plan tests/plans/${plan}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS quick TIMEOUT 120 ENVIRONMENT BUILD_DIRECTORY=${PROJECT_BINARY_DIR})
endforeach()
