system: debian13
description: Debian 13
os-release: [debian13]
codename: trixie
symbol-versions: [GLIBC_2.41, GLIBCXX_3.4.33, CXXABI_1.3.15, GCC_14.0.0]
gcc: 14
repositories: [debian, debian-security]
packages: [apt, g++, make, pkgconf]
