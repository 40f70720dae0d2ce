//! Two NEON registers.

use std::arch::aarch64::*;

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Neon(uint8x16_t, uint8x16_t);

macro_rules! neon {
    ($value:expr) => {
        // SAFETY: this file is only compiled for targets that have NEON, and each load and store is
        // of an array or a slice whose length has been checked.
        unsafe { $value }
    };
}

macro_rules! binary {
    ($($name:ident($a:ident, $b:ident): $half:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let half = |$a, $b| neon!($half);
            Self(half(self.0, other.0), half(self.1, other.1))
        }
    )*};
}

#[inline(always)]
fn pairs(bytes: uint8x16_t) -> uint16x8_t {
    neon!(vreinterpretq_u16_u8(bytes))
}

#[inline(always)]
fn bytes(pairs: uint16x8_t) -> uint8x16_t {
    neon!(vreinterpretq_u8_u16(pairs))
}

impl Vector for Neon {
    #[inline(never)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        neon!(Self(vdupq_n_u8(byte), vdupq_n_u8(byte)))
    }

    #[inline(always)]
    fn splat16(pair: u16) -> Self {
        neon!(Self(bytes(vdupq_n_u16(pair)), bytes(vdupq_n_u16(pair))))
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let start = bytes.as_ptr();
        neon!(match bytes.len() {
            8 => Self(vcombine_u8(vld1_u8(start), vdup_n_u8(0)), vdupq_n_u8(0)),
            16 => Self(vld1q_u8(start), vld1q_u8(start)),
            _ => Self(vld1q_u8(bytes[..16].as_ptr()), vld1q_u8(bytes[16..32].as_ptr())),
        })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        neon!(match bytes.len() {
            8 => vst1_u8(bytes.as_mut_ptr(), vget_low_u8(self.0)),
            16 => vst1q_u8(bytes.as_mut_ptr(), self.0),
            _ => vst1q_u8_x2(bytes[..32].as_mut_ptr(), uint8x16x2_t(self.0, self.1)),
        })
    }

    #[inline(always)]
    fn load_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
        neon!(Self(vld1q_u8(low.as_ptr()), vld1q_u8(high.as_ptr())))
    }

    #[inline(always)]
    fn store_halves(self, low: &mut [u8; 16], high: &mut [u8; 16]) {
        neon!(vst1q_u8(low.as_mut_ptr(), self.0));
        neon!(vst1q_u8(high.as_mut_ptr(), self.1));
    }

    binary! {
        and(a, b): vandq_u8(a, b),
        or(a, b): vorrq_u8(a, b),
        xor(a, b): veorq_u8(a, b),
        add(a, b): vaddq_u8(a, b),
        sub(a, b): vsubq_u8(a, b),
        min(a, b): vminq_u8(a, b),
        max(a, b): vmaxq_u8(a, b),
        equals(a, b): vceqq_u8(a, b),
        signed_less(a, b): vcltq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b)),
        add16(a, b): bytes(vaddq_u16(pairs(a), pairs(b))),
        mul16(a, b): bytes(vmulq_u16(pairs(a), pairs(b))),
        shuffle(a, b): vqtbl1q_u8(a, b),
    }

    #[inline(always)]
    fn shift_right_four16(self) -> Self {
        let half = |a| neon!(bytes(vshrq_n_u16::<4>(pairs(a))));
        Self(half(self.0), half(self.1))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let (low, high) = neon!((vzipq_u8(self.0, other.0), vzipq_u8(self.1, other.1)));
        [Self(low.0, high.0), Self(low.1, high.1)]
    }

    #[inline(always)]
    fn zip16(self, other: Self) -> [Self; 2] {
        let half = |a, b| neon!(vzipq_u16(pairs(a), pairs(b)));
        let (low, high) = (half(self.0, other.0), half(self.1, other.1));
        [Self(bytes(low.0), bytes(high.0)), Self(bytes(low.1), bytes(high.1))]
    }

    #[inline(always)]
    fn look_up(table: &[u8; 32], indices: Self) -> Self {
        let table = neon!(vld1q_u8_x2(table.as_ptr()));
        neon!(Self(vqtbl2q_u8(table, indices.0), vqtbl2q_u8(table, indices.1)))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        let kept =
            self.and(Self::load(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]));
        let twos = neon!(vpaddq_u8(kept.0, kept.1));
        let fours = neon!(vpaddq_u8(twos, twos));
        neon!(vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours))))
    }
}
