system: debian11
description: Debian 11
os-release: [debian11]
codename: bullseye
symbol-versions: [GLIBC_2.31, GLIBCXX_3.4.28, CXXABI_1.3.12, GCC_7.0.0]
gcc: 10
repositories: [debian, debian-security]
packages: [apt, g++, make, pkg-config]
