//! Each operation against its meaning, byte by byte.

use std::array::from_fn;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{NOTHING, Task, Vector, on_this_processor};

type Bytes = [u8; 32];

struct Operations(Bytes, Bytes);

impl Task for Operations {
    type Output = ();

    fn run<V: Vector>(self) {
        let Self(a, b) = self;
        let (x, y) = (V::load(&a), V::load(&b));
        let bytes = |vector: V| {
            let mut bytes = [0; 32];
            vector.store(&mut bytes);
            bytes
        };
        let each = |op: fn(u8, u8) -> u8| from_fn(|i| op(a[i], b[i]));
        assert_eq!(bytes(x.and(y)), each(|a, b| a & b));
        assert_eq!(bytes(x.or(y)), each(|a, b| a | b));
        assert_eq!(bytes(x.xor(y)), each(|a, b| a ^ b));
        assert_eq!(bytes(x.add(y)), each(u8::wrapping_add));
        assert_eq!(bytes(x.sub(y)), each(u8::wrapping_sub));
        assert_eq!(bytes(x.min(y)), each(u8::min));
        assert_eq!(bytes(x.max(y)), each(u8::max));
        assert_eq!(bytes(x.signed_less(y)), each(|a, b| 255 * u8::from((a as i8) < b as i8)));
        assert_eq!(
            x.min(y).equals(x).bits(),
            (0..32).map(|i| u32::from(a[i] <= b[i]) << i).sum::<u32>()
        );

        let pair = |of: Bytes, i: usize| u16::from_le_bytes(of.as_chunks().0[i / 2]);
        let pairs =
            |op: fn(u16, u16) -> u16| from_fn(|i| op(pair(a, i), pair(b, i)).to_le_bytes()[i % 2]);
        assert_eq!(bytes(x.add16(y)), pairs(u16::wrapping_add));
        assert_eq!(bytes(x.mul16(y)), pairs(u16::wrapping_mul));
        assert_eq!(bytes(x.shift_right_four16()), pairs(|a, _| a >> 4));
        assert_eq!(bytes(V::splat16(pair(a, 0))), from_fn(|i| a[i % 2]));

        let zipped = |width: usize, start: usize| {
            let from = |i: usize| i / 16 * 16 + start + i % 16 / (2 * width) * width + i % width;
            from_fn(|i| [a, b][i / width % 2][from(i)])
        };
        assert_eq!(x.zip(y).map(bytes), [zipped(1, 0), zipped(1, 8)]);
        assert_eq!(x.zip16(y).map(bytes), [zipped(2, 0), zipped(2, 8)]);

        let indices = b.map(|byte| if byte < 200 { byte % 16 } else { NOTHING });
        let at = |index: usize| a.get(index).copied().unwrap_or(0);
        let shuffled = from_fn(|i| at(i / 16 * 16 + usize::from(indices[i])));
        assert_eq!(bytes(x.shuffle(V::load(&indices))), shuffled);
        let indices = b.map(|byte| if byte < 144 { byte % 32 } else { byte });
        assert_eq!(bytes(V::look_up(&a, V::load(&indices))), indices.map(|i| at(i.into())));

        assert_eq!(bytes(V::load(&a[..16])), from_fn(|i| a[i % 16]));
        for length in [8, 16] {
            let mut stored = b;
            V::load(&a[..length]).store(&mut stored[..length]);
            assert_eq!(stored, from_fn(|i| if i < length { a[i] } else { b[i] }));
        }
        let (halves, [mut low, mut high]) = (a.as_chunks().0, [[0; 16]; 2]);
        assert_eq!(bytes(V::load_halves(&halves[0], &halves[1])), a);
        x.store_halves(&mut low, &mut high);
        assert_eq!([low, high], halves);
    }
}

#[test]
fn operations_do_what_they_say() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..200 {
        on_this_processor(Operations(rng.random(), rng.random()));
    }
}
