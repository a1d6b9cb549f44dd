system: jp5.0
extends: jp5.1
description: JetPack 5.0
l4t: [35.1]
cudnn: 8.4
tensorrt: 8.4
