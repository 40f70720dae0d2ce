//! One AVX2 register.

use std::arch::x86_64::*;

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

macro_rules! avx2 {
    ($value:expr) => {
        // SAFETY: this type is only used once `is_available` has said yes, and each load and store
        // is of an array or a slice whose length has been checked.
        unsafe { $value }
    };
}

macro_rules! binary {
    ($($name:ident: $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    )*};
}

impl Vector for Avx2 {
    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        avx2!(with_features(work))
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(avx2!(_mm256_set1_epi8(byte as i8)))
    }

    #[inline(always)]
    fn splat16(pair: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(pair as i16)))
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self(avx2!(match bytes.len() {
            8 => _mm256_broadcastq_epi64(_mm_loadl_epi64(bytes.as_ptr().cast())),
            16 => _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.as_ptr().cast())),
            _ => _mm256_loadu_si256(bytes[..32].as_ptr().cast()),
        }))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        avx2!(match bytes.len() {
            8 => _mm_storel_epi64(bytes.as_mut_ptr().cast(), _mm256_castsi256_si128(self.0)),
            16 => _mm_storeu_si128(bytes.as_mut_ptr().cast(), _mm256_castsi256_si128(self.0)),
            _ => _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0),
        })
    }

    #[inline(always)]
    fn load_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
        Self(avx2!(_mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast())))
    }

    #[inline(always)]
    fn store_halves(self, low: &mut [u8; 16], high: &mut [u8; 16]) {
        avx2!(_mm256_storeu2_m128i(high.as_mut_ptr().cast(), low.as_mut_ptr().cast(), self.0))
    }

    binary! {
        and: _mm256_and_si256,
        or: _mm256_or_si256,
        xor: _mm256_xor_si256,
        add: _mm256_add_epi8,
        sub: _mm256_sub_epi8,
        min: _mm256_min_epu8,
        max: _mm256_max_epu8,
        equals: _mm256_cmpeq_epi8,
        add16: _mm256_add_epi16,
        mul16: _mm256_mullo_epi16,
        shuffle: _mm256_shuffle_epi8,
    }

    #[inline(always)]
    fn signed_less(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpgt_epi8(other.0, self.0)))
    }

    #[inline(always)]
    fn shift_right_four16(self) -> Self {
        Self(avx2!(_mm256_srli_epi16::<4>(self.0)))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        avx2!([Self(_mm256_unpacklo_epi8(a, b)), Self(_mm256_unpackhi_epi8(a, b))])
    }

    #[inline(always)]
    fn zip16(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        avx2!([Self(_mm256_unpacklo_epi16(a, b)), Self(_mm256_unpackhi_epi16(a, b))])
    }

    #[inline(always)]
    fn look_up(table: &[u8; 32], indices: Self) -> Self {
        // A shuffle gives zero where the index has its top bit set, and otherwise reads its low
        // four bits. From 16 up the second shuffle joins in, and cancels what the first one found.
        let (low, high) = (Self::load(&table[..16]), Self::load(&table[16..]));
        low.shuffle(indices).xor(low.xor(high).shuffle(indices.sub(Self::splat(16))))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        avx2!(_mm256_movemask_epi8(self.0)) as u32
    }
}
