# Without a sysroot, CMake also searches this machine, which may have headers and multiarch libraries that serve.
# These directories hold only its own libraries, and the packages that describe those.
foreach(nvcc_cross_place /usr/local/lib /usr/local/lib64 /usr/lib64 /lib64 /usr/lib/${NVCC_CROSS_BUILD_MULTIARCH}
        /lib/${NVCC_CROSS_BUILD_MULTIARCH})
  file(GLOB nvcc_cross_packages LIST_DIRECTORIES true "${nvcc_cross_place}/cmake/*")
  list(APPEND CMAKE_SYSTEM_IGNORE_PATH ${nvcc_cross_place} ${nvcc_cross_packages})
endforeach()
