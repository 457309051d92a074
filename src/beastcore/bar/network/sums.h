/* The network's 96 sums, kept in vector registers; sums.pxd describes the functions.
 *
 * Compilers vectorise plain loops over arrays too, but keep the arrays in memory, which is far slower.
 * All three forms work in integers and give the same bits.
 */
#pragma once
#include <stdint.h>

enum { SUMS = 96, SUMS_WIDE = 32, SUMS_NARROW = 16, SUMS_ONE = 1024, SUMS_SHIFT = 4 };

#if defined(__AVX2__)
#include <immintrin.h>

static inline __m256i beast_load(const int16_t *row) { return _mm256_loadu_si256((const __m256i *)row); }

static inline __m256i beast_activate(__m256i sums) {
    sums = _mm256_max_epi16(sums, _mm256_setzero_si256());
    return _mm256_slli_epi16(_mm256_min_epi16(sums, _mm256_set1_epi16(SUMS_ONE)), SUMS_SHIFT);
}

static inline void beast_store_terms(int32_t *terms, __m256i eight) {
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    _mm_storeu_si128((__m128i *)terms, four);
}
#endif

#if defined(__AVX512BW__)

typedef struct { __m512i left, right, narrow; } Sums;

static inline Sums load_sums(const int16_t *row) {
    Sums sums = {_mm512_loadu_si512(row), _mm512_loadu_si512(row + 32), _mm512_loadu_si512(row + 64)};
    return sums;
}

static inline void store_sums(int16_t *row, Sums sums) {
    _mm512_storeu_si512(row, sums.left);
    _mm512_storeu_si512(row + 32, sums.right);
    _mm512_storeu_si512(row + 64, sums.narrow);
}

static inline Sums add_row(Sums sums, const int16_t *row) {
    Sums added = load_sums(row);
    sums.left = _mm512_add_epi16(sums.left, added.left);
    sums.right = _mm512_add_epi16(sums.right, added.right);
    sums.narrow = _mm512_add_epi16(sums.narrow, added.narrow);
    return sums;
}

static inline __m512i beast_activate_wide(__m512i sums) {
    sums = _mm512_max_epi16(sums, _mm512_setzero_si512());
    return _mm512_slli_epi16(_mm512_min_epi16(sums, _mm512_set1_epi16(SUMS_ONE)), SUMS_SHIFT);
}

static inline void weigh_sums(int32_t *terms, Sums sums, const int16_t *outputs) {
    __m512i products = _mm512_mulhi_epi16(beast_activate_wide(sums.left), beast_activate_wide(sums.right));
    __m512i wide = _mm512_madd_epi16(products, _mm512_loadu_si512(outputs));
    __m512i both = beast_activate_wide(sums.narrow);
    __m256i narrow = _mm256_mulhi_epi16(_mm512_castsi512_si256(both), _mm512_extracti64x4_epi64(both, 1));
    narrow = _mm256_madd_epi16(narrow, beast_load(outputs + SUMS_WIDE));
    narrow = _mm256_add_epi32(narrow, _mm512_castsi512_si256(wide));
    beast_store_terms(terms, _mm256_add_epi32(narrow, _mm512_extracti64x4_epi64(wide, 1)));
}

#elif defined(__AVX2__)

typedef struct { __m256i left, more_left, right, more_right, narrow_left, narrow_right; } Sums;

static inline Sums load_sums(const int16_t *row) {
    Sums sums = {beast_load(row),      beast_load(row + 16), beast_load(row + 32),
                 beast_load(row + 48), beast_load(row + 64), beast_load(row + 80)};
    return sums;
}

static inline void store_sums(int16_t *row, Sums sums) {
    __m256i *out = (__m256i *)row;
    _mm256_storeu_si256(out, sums.left);
    _mm256_storeu_si256(out + 1, sums.more_left);
    _mm256_storeu_si256(out + 2, sums.right);
    _mm256_storeu_si256(out + 3, sums.more_right);
    _mm256_storeu_si256(out + 4, sums.narrow_left);
    _mm256_storeu_si256(out + 5, sums.narrow_right);
}

static inline Sums add_row(Sums sums, const int16_t *row) {
    Sums added = load_sums(row);
    sums.left = _mm256_add_epi16(sums.left, added.left);
    sums.more_left = _mm256_add_epi16(sums.more_left, added.more_left);
    sums.right = _mm256_add_epi16(sums.right, added.right);
    sums.more_right = _mm256_add_epi16(sums.more_right, added.more_right);
    sums.narrow_left = _mm256_add_epi16(sums.narrow_left, added.narrow_left);
    sums.narrow_right = _mm256_add_epi16(sums.narrow_right, added.narrow_right);
    return sums;
}

static inline __m256i beast_weigh(__m256i left, __m256i right, const int16_t *outputs) {
    __m256i products = _mm256_mulhi_epi16(beast_activate(left), beast_activate(right));
    return _mm256_madd_epi16(products, beast_load(outputs));
}

static inline void weigh_sums(int32_t *terms, Sums sums, const int16_t *outputs) {
    __m256i eight = beast_weigh(sums.left, sums.right, outputs);
    eight = _mm256_add_epi32(eight, beast_weigh(sums.more_left, sums.more_right, outputs + 16));
    eight = _mm256_add_epi32(eight, beast_weigh(sums.narrow_left, sums.narrow_right, outputs + 32));
    beast_store_terms(terms, eight);
}

#else

/* SSE2 and Neon both have vectors of this size. Other compilers take one sum at a time. */
#if defined(__GNUC__)
typedef int16_t SumsPart __attribute__((vector_size(16), aligned(2), may_alias));
#else
typedef int16_t SumsPart;
#endif
enum { SUMS_PARTS = SUMS * sizeof(int16_t) / sizeof(SumsPart) };

typedef struct { SumsPart part[SUMS_PARTS]; } Sums;

static inline Sums load_sums(const int16_t *row) {
    Sums sums;
    for (int part = 0; part < SUMS_PARTS; part++) sums.part[part] = ((const SumsPart *)row)[part];
    return sums;
}

static inline void store_sums(int16_t *row, Sums sums) {
    for (int part = 0; part < SUMS_PARTS; part++) ((SumsPart *)row)[part] = sums.part[part];
}

static inline Sums add_row(Sums sums, const int16_t *row) {
    for (int part = 0; part < SUMS_PARTS; part++) sums.part[part] += ((const SumsPart *)row)[part];
    return sums;
}

static inline int16_t beast_activate(int16_t sum) {
    sum = sum > 0 ? sum : 0;
    return (int16_t)((sum < SUMS_ONE ? sum : SUMS_ONE) << SUMS_SHIFT);
}

static inline void weigh_sums(int32_t *terms, Sums sums, const int16_t *outputs) {
    enum { WIDE_PARTS = SUMS_PARTS / 3, HALF_PARTS = SUMS_PARTS / 2, PRODUCTS = SUMS / 2 };
    int16_t left[PRODUCTS], right[PRODUCTS], products[PRODUCTS];
    int32_t total = 0;
    for (int part = 0; part < HALF_PARTS; part++) {
        int is_wide = part < WIDE_PARTS;
        ((SumsPart *)left)[part] = sums.part[is_wide ? part : WIDE_PARTS + part];
        ((SumsPart *)right)[part] = sums.part[is_wide ? WIDE_PARTS + part : HALF_PARTS + part];
    }
    for (int unit = 0; unit < PRODUCTS; unit++)
        products[unit] = (int16_t)((beast_activate(left[unit]) * beast_activate(right[unit])) >> 16);
    for (int unit = 0; unit < PRODUCTS; unit++) total += products[unit] * outputs[unit];
    terms[0] = total;
    terms[1] = terms[2] = terms[3] = 0;
}

#endif
