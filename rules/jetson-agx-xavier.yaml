name: jetson-agx-xavier
extends: jetson-xavier
description: Jetson AGX Xavier
