name: arm-linux-androideabi
description: 32-bit ARM Android; add the API level to the name for another than 24
triple: armv7a-linux-androideabi
other-triples: [arm-linux-androideabi]
cuda-directories: [armv7-linux-androideabi]
shims: [libc-math, android-ndk, arm-neon, nvcc-dialect]
host-flags: [-fPIC]
absent-libraries: [rt, pthread]
compiler-source: the Android NDK, named by ANDROID_NDK_HOME
cuda-source: the CUDA toolkit of NVIDIA CodeWorks for Android
