# `cpack` in the build directory writes a tarball that can be unpacked anywhere and, where dpkg is, a .deb.
set(CPACK_GENERATOR TGZ)
find_program(DPKG dpkg)
if(DPKG)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The nvcc-cross maintainers" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "nvcc-cross takes an nvcc command line, rewrites it for a board or platform such
as jetson-orin or aarch64-linux-gnu, and runs nvcc or clang++. It also writes
toolkit directories with which CMake, Meson and Make projects cross-build
unmodified. It uses an installed CUDA toolkit, or fetches the target's.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
# Both have the static programs, so a .deb also suits systems older than the one that made it.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /
                                 ${PROJECT_BINARY_DIR} ${PROJECT_NAME} static-programs /)
# Whatever the umask of who builds it.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, g++-aarch64-linux-gnu, python3-pip, bubblewrap, qemu-user-static, rsync")
# CUDA is only suggested: it is gigabytes, and often installed without apt.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cuda-toolkit | nvidia-cuda-toolkit, g++-arm-linux-gnueabihf, clang, openssh-client, ccache | sccache, skopeo, umoci")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
