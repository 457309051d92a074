"""What the processor can do."""

cdef extern from *:
    """
    #if defined(_MSC_VER) && defined(_M_X64)
    #include <intrin.h>
    static int beast_has_avx2(void) {
        int info[4];
        __cpuid(info, 1);
        /* The operating system must save the wide registers too. */
        if (!(info[2] >> 27 & 1) || (_xgetbv(0) & 6) != 6) return 0;
        __cpuidex(info, 7, 0);
        return (info[1] & 0x128) == 0x128;  /* BMI1, AVX2 and BMI2 */
    }
    #elif defined(__GNUC__) && defined(__x86_64__)
    static int beast_has_avx2(void) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")
            && __builtin_cpu_supports("bmi2");
    }
    #else
    #define beast_has_avx2() 0
    #endif
    """
    bint beast_has_avx2()


def has_avx2():
    """With the bit instructions that came with it."""
    return beast_has_avx2()
