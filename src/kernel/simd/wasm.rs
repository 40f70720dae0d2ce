//! Two of WebAssembly's vectors.

use std::arch::wasm32::*;

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Wasm(v128, v128);

macro_rules! binary {
    ($($name:ident: $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self($intrinsic(self.0, other.0), $intrinsic(self.1, other.1))
        }
    )*};
}

/// From up to 16 bytes.
#[inline(always)]
fn load(bytes: &[u8]) -> v128 {
    let mut all = [0; 16];
    all[..bytes.len()].copy_from_slice(bytes);
    // SAFETY: both types are 16 bytes of plain integers.
    unsafe { std::mem::transmute::<[u8; 16], v128>(all) }
}

#[inline(always)]
fn store(half: v128, bytes: &mut [u8]) {
    // SAFETY: both types are 16 bytes of plain integers.
    let all = unsafe { std::mem::transmute::<v128, [u8; 16]>(half) };
    bytes.copy_from_slice(&all[..bytes.len()]);
}

impl Vector for Wasm {
    #[inline(never)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u8x16_splat(byte), u8x16_splat(byte))
    }

    #[inline(always)]
    fn splat16(pair: u16) -> Self {
        Self(u16x8_splat(pair), u16x8_splat(pair))
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        match bytes.len() {
            ..=16 => Self(load(bytes), load(bytes)),
            _ => Self(load(&bytes[..16]), load(&bytes[16..])),
        }
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let (low, high) = bytes.split_at_mut(bytes.len().min(16));
        store(self.0, low);
        store(self.1, high);
    }

    #[inline(always)]
    fn load_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
        Self(load(low), load(high))
    }

    #[inline(always)]
    fn store_halves(self, low: &mut [u8; 16], high: &mut [u8; 16]) {
        store(self.0, low);
        store(self.1, high);
    }

    binary! {
        and: v128_and,
        or: v128_or,
        xor: v128_xor,
        add: u8x16_add,
        sub: u8x16_sub,
        min: u8x16_min,
        max: u8x16_max,
        equals: u8x16_eq,
        signed_less: i8x16_lt,
        add16: u16x8_add,
        mul16: u16x8_mul,
        shuffle: u8x16_swizzle,
    }

    #[inline(always)]
    fn shift_right_four16(self) -> Self {
        Self(u16x8_shr(self.0, 4), u16x8_shr(self.1, 4))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let first = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let last = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        [
            Self(first(self.0, other.0), first(self.1, other.1)),
            Self(last(self.0, other.0), last(self.1, other.1)),
        ]
    }

    #[inline(always)]
    fn zip16(self, other: Self) -> [Self; 2] {
        let first = u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>;
        let last = u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>;
        [
            Self(first(self.0, other.0), first(self.1, other.1)),
            Self(last(self.0, other.0), last(self.1, other.1)),
        ]
    }

    #[inline(always)]
    fn look_up(table: &[u8; 32], indices: Self) -> Self {
        // A swizzle gives zero for every index from 16 up.
        let (low, high) = (Self::load(&table[..16]), Self::load(&table[16..]));
        low.shuffle(indices).or(high.shuffle(indices.sub(Self::splat(16))))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from(u8x16_bitmask(self.0)) | u32::from(u8x16_bitmask(self.1)) << 16
    }
}
