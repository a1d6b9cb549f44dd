# The sysroots that scripts/toolchains makes for the tests and the benchmark.
- name: bot
  extends: jetson-orin@debian12
  packages: [g++, gfortran, make, cmake, ninja-build, pkgconf, scons, file, python3-dev, python3-numpy, python3-pip,
    python3-setuptools, python3-wheel, qtbase5-dev, protobuf-compiler, libprotobuf-dev, zlib1g-dev, libexpat1-dev, libopenblas-dev]
- name: small
  extends: jetson-orin@debian12
  packages: [rsync]
