name: my-orin
extends: jetson-orin
glibc: 2.35
host-flags: [-DMINE]
