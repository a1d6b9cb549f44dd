name: jetson-orin-nano
extends: jetson-orin
description: Jetson Orin Nano
device-tree: ["nvidia,p3767-0003*", "nvidia,p3767-0004*", "nvidia,p3767-0005*"]
