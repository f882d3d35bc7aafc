#ifdef __x86_64__
#ifndef __clang__
#pragma GCC target("avx2,bmi,bmi2")
#define HIGH_PRODUCT __builtin_ia32_pmulhuw256
#define STREAM __builtin_ia32_movntdq256
#endif

#define VECTOR_BYTES 32
#define KERNEL kernel_256
#include "gfx/compose/kernels_body.h"
#endif
