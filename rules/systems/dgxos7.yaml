system: dgxos7
extends: ubuntu24.04
description: DGX OS 7 on a DGX Spark
cuda: 13.0
python: 3.12
python-release: 3.12.3
