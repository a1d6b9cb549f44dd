# The system in which the aarch64 packages are built.
name: packaging
extends: aarch64-linux-gnu@debian12
packages: [g++, make, cmake, pkgconf, python3, libyaml-dev, uthash-dev, libxxhash-dev, libelf-dev,
  libdw-dev, liblz4-dev, libzstd-dev, libarchive-dev, libjansson-dev, libbz2-dev, liblzma-dev, nettle-dev]
