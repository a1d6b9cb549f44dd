system: ubuntu26.04
description: Ubuntu 26.04
os-release: [ubuntu26.04]
codename: resolute
symbol-versions: [GLIBC_2.43, GLIBCXX_3.4.35, CXXABI_1.3.17, GCC_16.0.0]
gcc: 16
repositories: [ubuntu, ubuntu-ports]
packages: [apt, g++, make, pkg-config]
