# The packages whose programs run natively under --cross-enter. The first rule for a package counts.
# Perl, Python and pkg-config have none: their answers depend on the CPU that they were built for.
- twins: ["cpp-[0-9]", "cpp-[0-9][0-9]", "gcc-[0-9]", "gcc-[0-9][0-9]", "g++-[0-9]", "g++-[0-9][0-9]", "gfortran-[0-9]",
    "gfortran-[0-9][0-9]"]
  kind: gcc
  except: ["*-gcov*", "*-lto-dump*", g++-mapper-server]
- twins: [binutils]
  kind: binutils
- twins: [bash]
  environment: ["HOSTTYPE={cpu}", "MACHTYPE={host}"]
- twins: [make]
  environment: ["MAKE_HOST={host}"]
  unless: [--version, -v]
- twins: [coreutils]
  # The first loads a library into its command, and the second prints this CPU's long double.
  except: [stdbuf, od]
- twins: [dpkg]
  # The others know their own architecture.
  only: [dpkg-deb, dpkg-split, update-alternatives]
- twins: [dash, sed, grep, mawk, gawk, findutils, diffutils, debianutils, hostname, file, patch, m4, bison, flex]
- twins: [tar, gzip, bzip2, xz-utils, zstd]
- twins: [cmake, ninja-build, ccache, patchelf, dwz]
- twins: [protobuf-compiler, qtbase5-dev-tools, qt6-base-dev-tools]
  only: [protoc, moc, rcc, uic]
