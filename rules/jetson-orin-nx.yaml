name: jetson-orin-nx
extends: jetson-orin
description: Jetson Orin NX
device-tree: ["nvidia,p3767-0000*", "nvidia,p3767-0001*"]
