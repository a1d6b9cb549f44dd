system: ubuntu24.04
description: Ubuntu 24.04
os-release: [ubuntu24.04]
codename: noble
symbol-versions: [GLIBC_2.39, GLIBCXX_3.4.33, CXXABI_1.3.15, GCC_14.0.0]
gcc: 14
repositories: [ubuntu, ubuntu-ports]
packages: [apt, g++, make, pkg-config]
