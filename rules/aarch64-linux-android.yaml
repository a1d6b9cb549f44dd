name: aarch64-linux-android
description: 64-bit ARM Android; add the API level to the name for another than 24
triple: aarch64-linux-android
cuda-directories: [aarch64-linux-androideabi]
shims: [libc-math, android-ndk, arm-neon, nvcc-dialect]
host-flags: [-fPIC]
absent-libraries: [rt, pthread]
compiler-source: the Android NDK, named by ANDROID_NDK_HOME
cuda-source: the CUDA toolkit of NVIDIA CodeWorks for Android
