/* MSVC reads this before each file. Fused multiply-adds round differently, and all builds must agree to the bit. */
#pragma fp_contract(off)
