name: jetson-agx-thor
extends: jetson-thor
description: Jetson AGX Thor
device-tree: ["nvidia,p3834*"]
