system: ubuntu20.04
description: Ubuntu 20.04
os-release: [ubuntu20.04]
codename: focal
symbol-versions: [GLIBC_2.31, GLIBCXX_3.4.28, CXXABI_1.3.12, GCC_7.0.0]
gcc: 10
repositories: [ubuntu, ubuntu-ports]
packages: [apt, g++, make, pkg-config]
