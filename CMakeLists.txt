cmake_minimum_required(VERSION 3.21)
project(nvcc-cross VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Drop-in nvcc that cross-builds CUDA for a named target")

option(NVCC_CROSS_WERROR "Treat compiler warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(DEBUG_INFO REQUIRED IMPORTED_TARGET libdw liblz4 libzstd)
pkg_check_modules(PACKAGES REQUIRED IMPORTED_TARGET libarchive jansson)
find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The target that the name "native" stands for.
execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpmachine OUTPUT_VARIABLE build_triple
                OUTPUT_STRIP_TRAILING_WHITESPACE)

add_library(driver-settings INTERFACE)
target_compile_options(driver-settings INTERFACE -Wall -Wextra $<$<BOOL:${NVCC_CROSS_WERROR}>:-Werror>)
target_compile_definitions(driver-settings INTERFACE
  _GNU_SOURCE BUILD_TRIPLE="${build_triple}" NVCC_CROSS_VERSION="${PROJECT_VERSION}")
target_include_directories(driver-settings INTERFACE ${PROJECT_SOURCE_DIR}/driver)
target_include_directories(driver-settings SYSTEM INTERFACE ${UTHASH_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(driver-settings INTERFACE PkgConfig::YAML PkgConfig::ELF supc++) # for its demangler

file(GLOB_RECURSE driver_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/driver/*.c)
file(GLOB inspect_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/driver/verify/check/*.c
     ${PROJECT_SOURCE_DIR}/driver/verify/layout/*.c)
file(GLOB dispatch_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/driver/run/dispatch/*.c)
list(FILTER driver_sources EXCLUDE REGEX /driver/run/twin-)
list(REMOVE_ITEM driver_sources ${inspect_sources} ${dispatch_sources} ${PROJECT_SOURCE_DIR}/driver/main.c)
add_library(driver STATIC ${driver_sources})
target_link_libraries(driver PUBLIC driver-settings)

add_library(entry OBJECT driver/main.c)
target_link_libraries(entry PUBLIC driver)
add_executable(nvcc-cross)
target_link_libraries(nvcc-cross PRIVATE entry)

# A second program, so that its libraries are not loaded at the start of every compile.
add_library(inspection OBJECT ${inspect_sources})
target_link_libraries(inspection PUBLIC driver PkgConfig::DEBUG_INFO PkgConfig::PACKAGES)
add_executable(inspect)
target_link_libraries(inspect PRIVATE inspection)

# These two run inside other systems, with none of this machine's libraries.
add_executable(dispatch ${dispatch_sources})
target_include_directories(dispatch PRIVATE $<TARGET_PROPERTY:driver,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(dispatch PRIVATE $<TARGET_PROPERTY:driver,INTERFACE_COMPILE_DEFINITIONS>)
target_compile_options(dispatch PRIVATE $<TARGET_PROPERTY:driver,INTERFACE_COMPILE_OPTIONS>)
target_link_libraries(dispatch PRIVATE -static $<TARGET_FILE:driver>)
add_dependencies(dispatch driver)
add_library(twin-support MODULE driver/run/twin-support/library.c)
target_include_directories(twin-support PRIVATE driver)
target_compile_definitions(twin-support PRIVATE _GNU_SOURCE)
target_compile_options(twin-support PRIVATE $<TARGET_PROPERTY:driver,INTERFACE_COMPILE_OPTIONS> -U_FORTIFY_SOURCE)
target_link_options(twin-support PRIVATE -nostdlib)
add_dependencies(nvcc-cross inspect dispatch twin-support)

# The build tree has the installed layout, since the program finds its data relative to itself.
set_target_properties(nvcc-cross PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
set(helpers $<1:${PROJECT_BINARY_DIR}/libexec/nvcc-cross>)
set_target_properties(inspect dispatch twin-support PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${helpers}
                      LIBRARY_OUTPUT_DIRECTORY ${helpers})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/nvcc-cross)
set(shipped_folders rules runtime-shims driver/store/fetch driver/toolkit/build-support driver/run/twin-trials
    packaging/apparmor)
foreach(folder IN LISTS shipped_folders)
  get_filename_component(name ${folder} NAME)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/nvcc-cross/${name} SYMBOLIC)
endforeach()

include(packaging/install.cmake)
include(packaging/static.cmake)
include(packaging/licences.cmake)
include(packaging/packages.cmake)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
