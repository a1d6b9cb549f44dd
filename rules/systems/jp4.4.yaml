system: jp4.4
extends: jp4.6
description: JetPack 4.4
l4t: [32.4]
cudnn: 8.0
tensorrt: 7.1
