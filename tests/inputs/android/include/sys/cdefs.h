/* This folder makes musl's headers stand in for bionic's. It has only the traits that need a repair. */
#pragma once

#define __BIONIC__ 1
#define __ANDROID_API__ __ANDROID_MIN_SDK_VERSION__

#if _FORTIFY_SOURCE > 0
#define __BIONIC_FORTIFY 1
#endif
