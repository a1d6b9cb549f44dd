system: jp7.1
extends: jp7.0
description: JetPack 7.1
l4t: [38.4]
