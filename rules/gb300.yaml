name: gb300
extends: gb200
description: GB300 Grace Blackwell Ultra
gpu: sm_103
cuda-min: 12.9
