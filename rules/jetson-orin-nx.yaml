name: jetson-orin-nx
extends: jetson-orin
description: Jetson Orin NX
