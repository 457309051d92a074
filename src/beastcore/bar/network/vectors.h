/* The steps of the network's layers in vector registers; vectors.pxd describes the functions.
 *
 * Compilers vectorise plain loops over arrays too, but keep the arrays in memory, which is far slower.
 * All forms work in integers that wrap, and give the same bits. Counts are multiples of 16.
 */
#pragma once
#include <stdint.h>
#include <string.h>

#include "sizes.h"

#if defined(__AVX2__)
#include <immintrin.h>

static inline __m256i beast_load(const int16_t *row) { return _mm256_loadu_si256((const __m256i *)row); }

static inline void beast_store(int16_t *row, __m256i values) { _mm256_storeu_si256((__m256i *)row, values); }

static inline __m256i beast_factors(__m256i sums) {
    sums = _mm256_max_epi16(sums, _mm256_setzero_si256());
    return _mm256_slli_epi16(_mm256_min_epi16(sums, _mm256_set1_epi16(ONE)), FACTOR_SHIFT);
}

static inline __m256i beast_add_weighted(__m256i totals, __m256i values, const int16_t *weights) {
    return _mm256_add_epi32(totals, _mm256_madd_epi16(values, beast_load(weights)));
}

/* A group of hidden units is added up in two vectors of 512 bits, or in four of 256. */
#if defined(__AVX512BW__)
typedef struct { __m512i a, b; } Units;

static inline Units beast_add_pair(Units units, int32_t products, const int16_t *weights) {
    __m512i pair = _mm512_set1_epi32(products);
    units.a = _mm512_add_epi32(units.a, _mm512_madd_epi16(pair, _mm512_loadu_si512(weights)));
    units.b = _mm512_add_epi32(units.b, _mm512_madd_epi16(pair, _mm512_loadu_si512(weights + 32)));
    return units;
}

static inline void beast_store_units(int16_t *row, Units units) {
    __m256i first = _mm512_cvtsepi32_epi16(_mm512_srai_epi32(units.a, WEIGHT_BITS));
    __m256i second = _mm512_cvtsepi32_epi16(_mm512_srai_epi32(units.b, WEIGHT_BITS));
    __m512i both = _mm512_inserti64x4(_mm512_castsi256_si512(first), second, 1);
    _mm512_storeu_si512(row, _mm512_max_epi16(both, _mm512_setzero_si512()));
}
#else
typedef struct { __m256i a, b, c, d; } Units;

static inline Units beast_add_pair(Units units, int32_t products, const int16_t *weights) {
    __m256i pair = _mm256_set1_epi32(products);
    units.a = beast_add_weighted(units.a, pair, weights);
    units.b = beast_add_weighted(units.b, pair, weights + 16);
    units.c = beast_add_weighted(units.c, pair, weights + 32);
    units.d = beast_add_weighted(units.d, pair, weights + 48);
    return units;
}

static inline void beast_store_half(int16_t *units, __m256i first, __m256i second) {
    __m256i packed =
        _mm256_packs_epi32(_mm256_srai_epi32(first, WEIGHT_BITS), _mm256_srai_epi32(second, WEIGHT_BITS));
    packed = _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0)); /* packing interleaves the halves */
    beast_store(units, _mm256_max_epi16(packed, _mm256_setzero_si256()));
}

static inline void beast_store_units(int16_t *row, Units units) {
    beast_store_half(row, units.a, units.b);
    beast_store_half(row + 16, units.c, units.d);
}
#endif

/* The set of the pairs, among up to 128 products, that are not both 0. */
static inline uint64_t beast_live_pairs(const int16_t *products, int count) {
    uint64_t live = 0;
    for (int first = 0; first < count && first < 128; first += 16) {
        __m256i is_live = _mm256_cmpgt_epi32(beast_load(products + first), _mm256_setzero_si256());
        live |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(is_live)) << first / 2;
    }
    return live;
}

/* Most products are 0, and their weights are never read. */
static inline void rectify(int16_t *units, const int16_t *products, int count, const int16_t *weights) {
    Units totals;
    memset(&totals, 0, sizeof totals);
    for (; count > 0; count -= 128, products += 128, weights += 128 * GROUP_UNITS) {
        for (uint64_t live = beast_live_pairs(products, count); live; live &= live - 1) {
            uint64_t first = 2 * _tzcnt_u64(live);
            int32_t pair;
            memcpy(&pair, products + first, sizeof pair);
            totals = beast_add_pair(totals, pair, weights + first * GROUP_UNITS);
        }
    }
    beast_store_units(units, totals);
}

static inline void weigh_values(int32_t *terms, const int16_t *values, int count, const int16_t *weights) {
    __m256i eight = _mm256_setzero_si256();
    int first = 0;
#if defined(__AVX512BW__)
    __m512i sixteen = _mm512_setzero_si512();
    for (; first + 32 <= count; first += 32) {
        __m512i some = _mm512_madd_epi16(_mm512_loadu_si512(values + first), _mm512_loadu_si512(weights + first));
        sixteen = _mm512_add_epi32(sixteen, some);
    }
    eight = _mm256_add_epi32(_mm512_castsi512_si256(sixteen), _mm512_extracti64x4_epi64(sixteen, 1));
#endif
    for (; first < count; first += 16)
        eight = beast_add_weighted(eight, beast_load(values + first), weights + first);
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

static inline __m512i beast_wide_factors(__m512i sums) {
    sums = _mm512_max_epi16(sums, _mm512_setzero_si512());
    return _mm512_slli_epi16(_mm512_min_epi16(sums, _mm512_set1_epi16(ONE)), FACTOR_SHIFT);
}

static inline void multiply_sums(int16_t *products, Sums sums) {
    __m512i wide = _mm512_mulhi_epi16(beast_wide_factors(sums.left), beast_wide_factors(sums.right));
    __m512i both = beast_wide_factors(sums.narrow);
    __m256i narrow = _mm256_mulhi_epi16(_mm512_castsi512_si256(both), _mm512_extracti64x4_epi64(both, 1));
    _mm512_storeu_si512(products, wide);
    beast_store(products + WIDE_PRODUCTS, narrow);
}

#elif defined(__AVX2__)

typedef struct { __m256i left, more_left, right, more_right, narrow_left, narrow_right; } Sums;

static inline Sums load_sums(const int16_t *row) {
    Sums sums = {beast_load(row),      beast_load(row + 16), beast_load(row + 32),
                 beast_load(row + 48), beast_load(row + 64), beast_load(row + 80)};
    return sums;
}

static inline void store_sums(int16_t *row, Sums sums) {
    beast_store(row, sums.left);
    beast_store(row + 16, sums.more_left);
    beast_store(row + 32, sums.right);
    beast_store(row + 48, sums.more_right);
    beast_store(row + 64, sums.narrow_left);
    beast_store(row + 80, sums.narrow_right);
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

static inline __m256i beast_products(__m256i left, __m256i right) {
    return _mm256_mulhi_epi16(beast_factors(left), beast_factors(right));
}

static inline void multiply_sums(int16_t *products, Sums sums) {
    beast_store(products, beast_products(sums.left, sums.right));
    beast_store(products + 16, beast_products(sums.more_left, sums.more_right));
    beast_store(products + WIDE_PRODUCTS, beast_products(sums.narrow_left, sums.narrow_right));
}

#else

/* SSE2 and Neon both have vectors of this size. Other compilers take one sum at a time. */
#if defined(__GNUC__)
typedef uint16_t SumsPart __attribute__((vector_size(16), aligned(2), may_alias));
#else
typedef uint16_t SumsPart;
#endif
enum { SUMS_PARTS = BAND_SUMS * sizeof(int16_t) / sizeof(SumsPart) };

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

static inline int16_t beast_factor(int16_t sum) {
    sum = sum > 0 ? sum : 0;
    return (int16_t)((sum < ONE ? sum : ONE) << FACTOR_SHIFT);
}

static inline void multiply_sums(int16_t *products, Sums sums) {
    enum { WIDE_PARTS = SUMS_PARTS / 3, HALF_PARTS = SUMS_PARTS / 2 };
    int16_t left[BAND_PRODUCTS], right[BAND_PRODUCTS];
    for (int part = 0; part < HALF_PARTS; part++) {
        int is_wide = part < WIDE_PARTS;
        ((SumsPart *)left)[part] = sums.part[is_wide ? part : WIDE_PARTS + part];
        ((SumsPart *)right)[part] = sums.part[is_wide ? WIDE_PARTS + part : HALF_PARTS + part];
    }
    for (int product = 0; product < BAND_PRODUCTS; product++)
        products[product] = (int16_t)((beast_factor(left[product]) * beast_factor(right[product])) >> 16);
}

static inline void rectify(int16_t *units, const int16_t *products, int count, const int16_t *weights) {
    uint32_t totals[GROUP_UNITS] = {0};
    for (int first = 0; first < count; first += 2, weights += 2 * GROUP_UNITS) {
        int16_t one = products[first], other = products[first + 1];
        if (!(one | other)) continue;
        for (int unit = 0; unit < GROUP_UNITS; unit++)
            totals[unit] += (uint32_t)(one * weights[2 * unit] + other * weights[2 * unit + 1]);
    }
    for (int unit = 0; unit < GROUP_UNITS; unit++) {
        int32_t value = (int32_t)totals[unit] >> WEIGHT_BITS;
        units[unit] = (int16_t)(value < 0 ? 0 : value > INT16_MAX ? INT16_MAX : value);
    }
}

static inline void weigh_values(int32_t *terms, const int16_t *values, int count, const int16_t *weights) {
    uint32_t total = 0;
    for (int index = 0; index < count; index++) total += (uint32_t)(values[index] * weights[index]);
    terms[0] = (int32_t)total;
    terms[1] = terms[2] = terms[3] = 0;
}

#endif
