name: jetson-orin-nano
extends: jetson-orin
description: Jetson Orin Nano
