// 32-bit ARM systems are built for processors without NEON, but every board that we run on has it.
#if defined(__arm__) && !defined(__ARM_NEON)
#pragma GCC target("arch=armv7-a+simd")
#endif

#ifdef __SSE2__
#define HIGH_PRODUCT __builtin_ia32_pmulhuw128
#endif
#define VECTOR_BYTES 16
#define KERNEL kernel_128
#include "gfx/compose/kernels_body.h"

kernel *kernel_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return kernel_256;
#endif
    return kernel_128;
}
