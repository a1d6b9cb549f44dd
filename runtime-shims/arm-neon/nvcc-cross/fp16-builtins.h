/* The built-in functions of gcc's arm_fp16.h, up to gcc 13. */
#pragma once

/* clang-format off */
#define __NVCC_CROSS_FOUR(a, b, c, d) \
    __NVCC_CROSS_BUILTIN(a) __NVCC_CROSS_BUILTIN(b) __NVCC_CROSS_BUILTIN(c) __NVCC_CROSS_BUILTIN(d)
#define __NVCC_CROSS_WIDTHS(before, after) \
    __NVCC_CROSS_BUILTIN(before##hi##after) __NVCC_CROSS_BUILTIN(before##si##after) \
    __NVCC_CROSS_BUILTIN(before##di##after)

/* Arithmetic */
__NVCC_CROSS_FOUR(abshf, neghf, sqrthf, fabdhf)
__NVCC_CROSS_FOUR(fmahf, fnmahf, fmaxhf, fminhf)
__NVCC_CROSS_FOUR(frecpehf, frecpshf, frecpxhf, fmulxhf)
__NVCC_CROSS_BUILTIN(rsqrtehf)
__NVCC_CROSS_BUILTIN(rsqrtshf)

/* Comparison */
__NVCC_CROSS_BUILTIN(cmeqhf_uss)
__NVCC_CROSS_FOUR(cmgehf_uss, cmgthf_uss, cmlehf_uss, cmlthf_uss)
__NVCC_CROSS_FOUR(facgehf_uss, facgthf_uss, faclehf_uss, faclthf_uss)

/* Rounding */
__NVCC_CROSS_FOUR(btrunchf, ceilhf, floorhf, nearbyinthf)
__NVCC_CROSS_FOUR(frintnhf, rinthf, roundevenhf, roundhf)

/* Integers */
__NVCC_CROSS_WIDTHS(float, hf)     __NVCC_CROSS_WIDTHS(floatuns, hf_us)
__NVCC_CROSS_WIDTHS(fix_trunchf, ) __NVCC_CROSS_WIDTHS(fixuns_trunchf, _us)
__NVCC_CROSS_WIDTHS(lceilhf, )     __NVCC_CROSS_WIDTHS(lceiluhf, _us)
__NVCC_CROSS_WIDTHS(lfloorhf, )    __NVCC_CROSS_WIDTHS(lflooruhf, _us)
__NVCC_CROSS_WIDTHS(lfrintnhf, )   __NVCC_CROSS_WIDTHS(lfrintnuhf, _us)
__NVCC_CROSS_WIDTHS(lroundhf, )    __NVCC_CROSS_WIDTHS(lrounduhf, _us)

/* Fixed point */
__NVCC_CROSS_FOUR(fcvtzshf, fcvtzuhf_uss, scvtfhi, ucvtfhi_sus)
__NVCC_CROSS_FOUR(fcvtzshfsi, fcvtzuhfsi_uss, scvtfsihf, ucvtfsihf_sus)
__NVCC_CROSS_FOUR(fcvtzshfdi, fcvtzuhfdi_uss, scvtfdihf, ucvtfdihf_sus)
/* clang-format on */

#undef __NVCC_CROSS_FOUR
#undef __NVCC_CROSS_WIDTHS
