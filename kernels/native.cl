// A GPU's own exponential and reciprocal, and every workaround for one maker's driver.

#ifdef __NV_CL_C_VERSION
// NVIDIA's native_exp2() and native_recip() guard against denormals whatever the build options say, which takes three
// more instructions each.
INLINE float flushedExp2(float x)
{
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

INLINE float flushedRecip(float x)
{
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

#define EACH1(function, rows) function(rows)
#define EACH2(function, rows) (float2)(function((rows).x), function((rows).y))
#define EACH4(function, rows) (float4)(EACH2(function, (rows).lo), EACH2(function, (rows).hi))
#define nativeExp2(rows) PASTE(EACH, ROW_WIDTH)(flushedExp2, rows)
#define nativeRecip(rows) PASTE(EACH, ROW_WIDTH)(flushedRecip, rows)
#else
#define nativeExp2 native_exp2
#define nativeRecip native_recip
#endif
