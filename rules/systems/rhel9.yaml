system: rhel9
description: RHEL 9
os-release: [rhel9, rocky9, almalinux9, centos9]
symbol-versions: [GLIBC_2.34, GLIBCXX_3.4.29, CXXABI_1.3.13, GCC_11.0]
gcc: 11
