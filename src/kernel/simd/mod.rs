//! Vectors of 32 bytes, on every instruction set that the vector kernel runs on.
//!
//! Code that is generic over [`Vector`] gets a type for it from [`on_this_processor`] alone. That
//! has checked the processor's features, so all operations are safe.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

/// As an index of [`Vector::shuffle`] or [`Vector::look_up`], this gives zero.
pub(super) const NOTHING: u8 = 0xff;

/// Two *halves* of 16 bytes. Arithmetic wraps, and a comparison gives all ones where it holds.
/// Operations that end in 16 work on little-endian pairs of bytes.
pub(super) trait Vector: Copy + 'static {
    /// Runs `work` with the instruction set enabled. All that it calls must be `inline(always)`.
    fn enabled<T>(work: impl FnOnce() -> T) -> T;

    fn splat(byte: u8) -> Self;
    fn splat16(pair: u16) -> Self;
    /// From 8, 16 or 32 bytes. Sixteen fill both halves.
    fn load(bytes: &[u8]) -> Self;
    /// The first 8, 16 or 32 bytes.
    fn store(self, bytes: &mut [u8]);
    fn load_halves(low: &[u8; 16], high: &[u8; 16]) -> Self;
    fn store_halves(self, low: &mut [u8; 16], high: &mut [u8; 16]);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn signed_less(self, other: Self) -> Self;
    fn add16(self, other: Self) -> Self;
    fn mul16(self, other: Self) -> Self;
    fn shift_right_four16(self) -> Self;

    /// In each half, the bytes of both vectors in turn: their first eight, and their last eight.
    fn zip(self, other: Self) -> [Self; 2];
    fn zip16(self, other: Self) -> [Self; 2];
    /// Each index is below 16 and picks a byte of its own half, or is [`NOTHING`].
    fn shuffle(self, indices: Self) -> Self;
    /// Each index is below 32, or gives zero if it is from 144 up.
    fn look_up(table: &[u8; 32], indices: Self) -> Self;
    /// Bit `i` is set if byte `i` is all ones. Every byte must be that or zero.
    fn bits(self) -> u32;
}

/// Evaluates an expression in a function of its own, under [`Vector::enabled`].
macro_rules! enabled {
    ($vector:ty, $work:expr) => {
        <$vector>::enabled(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use enabled;

/// Work that is written once for all kinds of vector.
pub(super) trait Task {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// `None` if the processor has no vectors that will do.
pub(super) fn on_this_processor<T: Task>(task: T) -> Option<T::Output> {
    cfg_select! {
        target_arch = "x86_64" => avx2::is_available().then(|| task.run::<avx2::Avx2>()),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
            Some(task.run::<neon::Neon>())
        }
        all(target_arch = "wasm32", target_feature = "simd128") => Some(task.run::<wasm::Wasm>()),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
