name: jetson-agx-orin
extends: jetson-orin
description: Jetson AGX Orin
