name: jetson-tx2-nx
extends: jetson-tx2
description: Jetson TX2 NX
device-tree: ["nvidia,p3636*"]
