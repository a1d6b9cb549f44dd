system: jp4.5
extends: jp4.4
description: JetPack 4.5
l4t: [32.5]
