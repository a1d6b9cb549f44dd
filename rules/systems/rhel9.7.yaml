system: rhel9.7
extends: rhel9
description: RHEL 9.7 and later
os-release: [rhel9.7, rhel9.8, rhel9.9, rhel9.10, rocky9.7, rocky9.8,
  rocky9.9, rocky9.10, almalinux9.7, almalinux9.8, almalinux9.9, almalinux9.10]
# Its glibc has the symbols of the next release.
glibc: 2.34
symbol-versions: [GLIBC_2.35]
