// Compiled both for the host and for the GPU. Each thread turns INPUTS words into OUTPUTS words.
// Only operations whose results C and IEEE 754 fix are used, and every NaN is written as all ones.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef long long i64;
typedef _Float16 f16;
#define VECTOR(type, name, n) typedef type name __attribute__((ext_vector_type(n)))
VECTOR(f16, f16x2, 2);
VECTOR(u16, u16x2, 2);
VECTOR(short, i16x2, 2);
VECTOR(u8, u8x4, 4);
VECTOR(signed char, i8x4, 4);

#define INLINE static inline __attribute__((always_inline))
#define AS(type, value) (((union { __typeof__(value) from; type to; }){value}).to)
#ifndef __AMDGCN__
#define __builtin_sqrtf16(a) (f16) __builtin_sqrtf(a) // The C library has none.
#endif
#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max

#define PUT(value) (*out++ = (u32)(value))
#define PUT64(value) ({ u64 bits = (value); PUT(bits); PUT(bits >> 32); })
#define PUT_F16(value) ({ f16 number = (value); PUT(number != number ? -1 : AS(u16, number)); })
#define PUT_F32(value) ({ float number = (value); PUT(number != number ? -1 : AS(u32, number)); })
#define PUT_F64(value) ({ double number = (value); PUT64(number != number ? -1 : AS(u64, number)); })

INLINE u32 *integers(u32 a, u32 b, u32 c, u32 *out) {
    int x = a, y = b, z = c;
    PUT(a * b + c), PUT((u64)a * b >> 32), PUT((i64)x * y >> 32), PUT((a ^ b) + c), PUT(a + b + c);
    PUT(b ? a / b : 0), PUT(b ? a % b : 0), PUT(y && y != -1 ? x / y : 0), PUT(y && y != -1 ? x % y : 0);
    PUT(a << (b & 31) | c), PUT((a + b) << (c & 31)), PUT(x >> (b & 31)), PUT(__builtin_rotateright32(a, b));
    PUT(a >> 7 & 0x3ff), PUT((int)(a << 9) >> 20), PUT((a & b) | (~a & c)), PUT(~(a ^ b)), PUT(a ^ b ^ c);
    PUT(__builtin_popcount(a) + b), PUT(a ? __builtin_clz(a) : -1), PUT(a ? __builtin_ctz(a) : -1);
    PUT(__builtin_bswap32(a)), PUT(__builtin_bitreverse32(a)), PUT(((1u << (a & 31)) - 1) << (b & 31));
    PUT(MIN(MIN(x, y), z)), PUT(MAX(MAX(a, b), c)), PUT(MAX(MIN(x, y), MIN(MAX(x, y), z)));
    PUT(__builtin_elementwise_add_sat(a, b)), PUT(__builtin_elementwise_sub_sat(x, y)), PUT(MAX(a, b) - MIN(a, b) + c);
    PUT((a & 0xffffff) * (b & 0xffffff) + c), PUT((i64)((int)(a << 8) >> 8) * ((int)(b << 8) >> 8) >> 32);
    PUT((a >> 16) * (b & 0xff)), PUT((short)(a >> 16) + (signed char)(b >> 8)), PUT((a & 0xff00) | b >> 24 | c << 16);
    PUT((u16)((u32)(u16)a * (u16)b + (u16)c)), PUT(MIN((short)a, (short)b)), PUT((u16)a >> (b & 15));

    u16x2 p = AS(u16x2, a), q = AS(u16x2, b), r = AS(u16x2, c);
    i16x2 s = AS(i16x2, a), t = AS(i16x2, b);
    PUT(AS(u32, p * q + r)), PUT(AS(u32, p.yx - q)), PUT(AS(u32, p << (q & 15))), PUT(AS(u32, s >> (t & 15)));
    PUT(AS(u32, MAX(s, t))), PUT(AS(u32, __builtin_elementwise_add_sat(s, t)));
    PUT(AS(u32, __builtin_elementwise_sub_sat(p, q))), PUT(AS(u32, AS(u8x4, a) + AS(u8x4, b).wzyx));
    i8x4 m = AS(i8x4, a), n = AS(i8x4, b);
    PUT(m.x * n.x + m.y * n.y + m.z * n.z + m.w * n.w + c);
    return out;
}

INLINE u32 *longs(u64 a, u64 b, u32 *out) {
    i64 x = a, y = b;
    PUT64(a + b), PUT64(a - b), PUT64(a * b), PUT64((u64)((i64)(int)a * (int)b) + b), PUT(a < b), PUT(x < y);
    PUT64(a << (b & 63)), PUT64(a >> (b & 63)), PUT64(x >> (b & 63));
    PUT64(b ? a / b : 0), PUT64(y && y != -1 ? x % y : 0);
    PUT_F32(a), PUT_F32(x), PUT_F64(a), PUT_F64(x);
    return out;
}

// What all three float types can do. `S` is the suffix of their built-in functions.
#define COMMON(PUT_FLOAT, S)                                                                        \
    PUT_FLOAT(a + b), PUT_FLOAT(a - b), PUT_FLOAT(a * b), PUT_FLOAT(a / b);                         \
    PUT_FLOAT(-__builtin_fabs##S(a) + c), PUT_FLOAT(__builtin_copysign##S(a, b));                   \
    PUT_FLOAT(__builtin_floor##S(a)), PUT_FLOAT(__builtin_ceil##S(a));                              \
    PUT_FLOAT(__builtin_trunc##S(a)), PUT_FLOAT(__builtin_rint##S(a));                              \
    PUT_FLOAT(__builtin_sqrt##S(a));                                                                \
    PUT((a < b) | (a <= b) << 1 | (a == b) << 2 | !(a > b) << 3 | __builtin_isunordered(a, b) << 4  \
        | __builtin_islessgreater(a, b) << 5 | __builtin_isnormal(a) << 6 | __builtin_isfinite(b) << 7)

INLINE u32 *halves(u32 x, u32 y, u32 *out) {
    f16x2 p = AS(f16x2, x), q = AS(f16x2, y);
    f16 a = p.x, b = q.x, c = p.y;
    COMMON(PUT_F16, f16);
    f16x2 sum = p + q.yx, product = -p * q;
    PUT_F16(sum.x), PUT_F16(sum.y), PUT_F16(product.x), PUT_F16(product.y);
    PUT_F32(c), PUT_F16((short)x), PUT_F32(__builtin_fmaf(a, q.y, AS(float, x)));
    return out;
}

INLINE u32 *floats(u32 x, u32 y, u32 z, u32 *out) {
    float a = AS(float, x), b = AS(float, y), c = AS(float, z);
    int exponent;
    COMMON(PUT_F32, f);
    PUT_F32(__builtin_fmaf(a, b, c)), PUT_F32(__builtin_ldexpf(a, (short)y % 300)), PUT_F32(__builtin_frexpf(a, &exponent));
    PUT(__builtin_isfinite(a) ? exponent : 0), PUT(__builtin_fabsf(a) < 2e9f ? (int)a : 0), PUT(a >= 0 && a < 4e9f ? (u32)a : 0);
    PUT_F32(x), PUT_F32((int)x), PUT_F32(x >> 16 & 0xff), PUT_F16(a), PUT_F64(a);
    return out;
}

INLINE u32 *doubles(u64 x, u64 y, u64 z, u32 *out) {
    double a = AS(double, x), b = AS(double, y), c = AS(double, z);
    int exponent;
    COMMON(PUT_F64, );
    PUT_F64(__builtin_fma(a, b, c)), PUT_F64(__builtin_ldexp(a, (short)y % 2200)), PUT_F64(__builtin_frexp(a, &exponent));
    PUT(__builtin_isfinite(a) ? exponent : 0), PUT64(__builtin_fabs(a) < 9e18 ? (i64)a : 0), PUT_F32(a);
    return out;
}

INLINE void thread(const u32 *in, u32 *out) {
    u64 a = (u64)in[0] << 32 | in[3], b = (u64)in[1] << 32 | in[4], c = (u64)in[2] << 32 | in[5];
    out = integers(in[0], in[1], in[2], out);
    out = longs(a, b, out);
    out = halves(in[3], in[4], out);
    out = floats(in[0], in[1], in[2], out);
    doubles(a, b, c, out);
}

#ifdef __AMDGCN__
// With UNIFORM, the compiler knows that all lanes get the same inputs, and uses the scalar unit.
__attribute__((amdgpu_kernel, amdgpu_flat_work_group_size(1, 64))) void entry(
    const __attribute__((address_space(1))) u32 *restrict in, __attribute__((address_space(1))) u32 *restrict out) {
    u32 index = __builtin_amdgcn_workgroup_id_x();
    if (!UNIFORM) index = index * 64 + __builtin_amdgcn_workitem_id_x();
    thread((const u32 *)in + index * INPUTS, (u32 *)out + index * OUTPUTS);
}
#else
#include <stdio.h>

int main(void) {
    for (u32 in[INPUTS], out[OUTPUTS] = {0}; fread(in, sizeof in, 1, stdin);) {
        thread(in, out);
        fwrite(out, sizeof out, 1, stdout);
    }
}
#endif
