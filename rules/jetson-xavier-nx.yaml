name: jetson-xavier-nx
extends: jetson-xavier
description: Jetson Xavier NX
device-tree: ["nvidia,p3668*"]
