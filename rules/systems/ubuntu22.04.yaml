system: ubuntu22.04
description: Ubuntu 22.04
os-release: [ubuntu22.04]
codename: jammy
symbol-versions: [GLIBC_2.35, GLIBCXX_3.4.30, CXXABI_1.3.13, GCC_12.0.0]
gcc: 12
repositories: [ubuntu, ubuntu-ports]
packages: [apt, g++, make, pkg-config]
