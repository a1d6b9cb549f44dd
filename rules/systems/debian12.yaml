system: debian12
description: Debian 12
os-release: [debian12]
codename: bookworm
symbol-versions: [GLIBC_2.36, GLIBCXX_3.4.30, CXXABI_1.3.13, GCC_12.0.0]
gcc: 12
repositories: [debian, debian-security]
packages: [usr-is-merged, apt, g++, make, pkgconf]
