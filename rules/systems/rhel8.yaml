system: rhel8
description: RHEL 8
os-release: [rhel8, rocky8, almalinux8, centos8]
symbol-versions: [GLIBC_2.28, GLIBCXX_3.4.25, CXXABI_1.3.11, GCC_7.0.0]
gcc: 8
arm64-page-size: 65536
