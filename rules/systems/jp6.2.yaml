system: jp6.2
extends: jp6.1
description: JetPack 6.2
l4t: [36.4, 36.5]
