system: ubuntu18.04
description: Ubuntu 18.04
os-release: [ubuntu18.04]
codename: bionic
symbol-versions: [GLIBC_2.27, GLIBCXX_3.4.25, CXXABI_1.3.11, GCC_7.0.0]
gcc: 8
repositories: [ubuntu, ubuntu-ports]
packages: [apt, g++, make, pkg-config]
split-folders: [bin, sbin, lib]
