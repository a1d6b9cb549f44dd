name: jetson-xavier-nx
extends: jetson-xavier
description: Jetson Xavier NX
