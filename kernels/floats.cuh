// floats.cuh: what a float needs in order to guess a quotient.
#pragma once

#include <cuda_runtime.h>

// A sum with this is whole, and a small term shows in its bits.
constexpr float ROUNDER = 0x1.8p23F;
constexpr uint32_t ROUNDER_BITS = 0x4b400000;

// To within one unit of the last place.
__device__ inline float reciprocal(float x)
{
#ifdef __CUDA_ARCH__
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return 1 / x;
#endif
}

// As good as a division, which would bring a call for special values.
__device__ inline float quotient(float a, float b)
{
    const float inverse = reciprocal(b), guess = a * inverse;
    return fmaf(fmaf(-guess, b, a), inverse, guess);
}
