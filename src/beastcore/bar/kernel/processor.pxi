# What the processor can do.

cdef extern from *:
    """
    #if defined(_MSC_VER) && defined(_M_X64)
    #include <intrin.h>
    static int beast_has(unsigned registers, unsigned features) {
        int info[4];
        __cpuid(info, 1);
        /* The operating system must save the wide registers too. */
        if (!(info[2] >> 27 & 1) || (_xgetbv(0) & registers) != registers) return 0;
        __cpuidex(info, 7, 0);
        return ((unsigned)info[1] & features) == features;
    }
    #define beast_has_avx2() beast_has(0x06, 0x128)  /* BMI1, AVX2 and BMI2 */
    #define beast_has_avx512() beast_has(0xE6, 0xD0030000)  /* F, DQ, CD, BW and VL */
    #elif defined(__GNUC__) && defined(__x86_64__)
    #define beast_has(feature) (__builtin_cpu_supports(feature) != 0)
    #define beast_has_avx2() (beast_has("avx2") && beast_has("bmi") && beast_has("bmi2"))
    static int beast_has_avx512(void) {
        return beast_has("avx512f") && beast_has("avx512dq")
            && beast_has("avx512bw") && beast_has("avx512vl");
    }
    #else
    #define beast_has_avx2() 0
    #define beast_has_avx512() 0
    #endif
    """
    bint beast_has_avx2()
    bint beast_has_avx512()


def has_avx2():
    """Whether the processor has AVX2, and the bit instructions that came with it."""
    return beast_has_avx2()


def has_avx512():
    """Whether the processor has AVX-512, with its instructions on bytes, words and narrower vectors."""
    return beast_has_avx2() and beast_has_avx512()
