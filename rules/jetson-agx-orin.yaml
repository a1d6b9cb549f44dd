name: jetson-agx-orin
extends: jetson-orin
description: Jetson AGX Orin
device-tree: ["nvidia,p3701*"]
