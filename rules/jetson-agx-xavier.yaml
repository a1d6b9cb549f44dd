name: jetson-agx-xavier
extends: jetson-xavier
description: Jetson AGX Xavier
device-tree: ["nvidia,p2888*", "nvidia,p2972*", "nvidia,jetson-xavier"]
