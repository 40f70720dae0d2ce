//! The weights as floats, and the steps that move them towards the labels.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::examples::{Example, GROUP, LayerExamples};
use crate::beam::learned::{
    PARTS,
    field::{BLANK, CODES, MAX_SIDE, code, decode},
    guess::WEIGHT_COUNT,
    network,
    network::{FILTERS, SYMMETRIES},
    windows::{Window, all_windows, at, terms},
};

const RATE: f32 = 0.002;
/// How much a group's mean error counts, beside the differences within it.
const LEVEL_WEIGHT: f32 = 0.0003;

type FloatSums = [[f32; FILTERS]; SYMMETRIES];

/// Its lists are in the order of a file of weights.
pub(super) struct Model {
    /// For each of the windows' weights, the one that stands for it and for its mirror images.
    pub shared: Vec<u16>,
    weights: Vec<f32>,
    /// The weights that are trained.
    parameters: Vec<Parameter>,
}

/// With the running means that Adam (Kingma and Ba, 2015) steps by.
struct Parameter {
    index: usize,
    rate: f32,
    mean: f32,
    square: f32,
}

impl Model {
    pub fn new() -> Self {
        let shared: Vec<_> = mirror_classes().into_iter().map(|index| index as u16).collect();
        let mut is_trained: Vec<_> =
            shared.iter().zip(0..).map(|(&class, own)| class == own).collect();
        // What occurs at the goal stays zero.
        let is_solved = |window: &Window| window.iter().all(|&c| c == code(0, 0) || c >= BLANK);
        let at_goal = all_windows().filter(is_solved).flat_map(terms);
        at_goal.chain([at::TILE, at::BLANK]).for_each(|index| is_trained[index] = false);
        let of_network = at::END + FILTERS * network::at::OUTPUT..WEIGHT_COUNT;
        let parameters = (0..at::END).filter(|&index| is_trained[index]).chain(of_network);
        let parameters = parameters.map(|index| Parameter {
            index,
            rate: rate_of(index),
            mean: 0.0,
            square: 1e-9,
        });

        let mut weights = vec![0.0; WEIGHT_COUNT];
        for (index, weight) in weights[at::TILE..at::BLANK].iter_mut().enumerate() {
            let steps = (index / MAX_SIDE + index % MAX_SIDE) as f32;
            *weight = steps + 0.05 * steps * steps;
        }
        Self { shared, weights, parameters: parameters.collect() }
    }

    /// Small random weights, with half of the filters counting against the others.
    pub fn renew_network(&mut self) {
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let network = self.weights[at::END..].as_chunks_mut::<FILTERS>().0;
        network[network::at::OUTPUT] = std::array::from_fn(|filter| [0.2, -0.2][filter % 2]);
        network[network::at::CODED..]
            .as_flattened_mut()
            .fill_with(|| rng.random_range(-0.02..0.02));
    }

    pub fn from_rounded(weights: &[i16]) -> Self {
        let mut model = Self::new();
        model.weights = weights.iter().map(|&weight| f32::from(weight) / PARTS as f32).collect();
        // The first steps are then no longer than later ones.
        model.parameters.iter_mut().for_each(|parameters| parameters.square = 1e-3);
        model
    }

    pub fn rounded(&self) -> Vec<i16> {
        let indices = self.shared.iter().map(|&index| index.into()).chain(at::END..WEIGHT_COUNT);
        indices.map(|index: usize| (self.weights[index] * PARTS as f32).round() as i16).collect()
    }

    pub fn step(&mut self, groups: &[&LayerExamples], rate: f32) {
        let mut gradient = vec![0.0; WEIGHT_COUNT];
        for group in groups {
            let passes = group.examples.each_ref().map(|example| self.error(group, example));
            let mean = passes.iter().map(|(error, _)| error).sum::<f32>() / GROUP as f32;
            for (example, (error, sums)) in group.examples.iter().zip(passes) {
                let error = (error - (1.0 - LEVEL_WEIGHT) * mean) / (2 * groups.len()) as f32;
                self.add_slopes(&mut gradient, group, example, error, &sums);
            }
        }
        for Parameter { index, rate: own, mean, square } in &mut self.parameters {
            // Left to decay, the means would become subnormal, which is slow.
            let slope = gradient[*index] + 1e-15;
            *mean = 0.8 * *mean + 0.2 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope;
            let floor = if *index < at::END { 1e-3 } else { 1e-4 };
            self.weights[*index] += rate * *own * *mean / (square.sqrt() + floor);
        }
    }

    fn network(&self) -> &[[f32; FILTERS]] {
        self.weights[at::END..].as_chunks().0
    }

    /// How far the guess is below the label, and the network's sums.
    fn error(&self, group: &LayerExamples, example: &Example) -> (f32, FloatSums) {
        let (network, mut sums) = (self.network(), FloatSums::default());
        for &input in &example.inputs {
            for (sums, index) in sums.iter_mut().zip(group.indices[usize::from(input)]) {
                add(sums, network[usize::from(index)]);
            }
        }
        let units = sums.iter().flat_map(|sums| sums.iter().zip(network[network::at::OUTPUT]));
        let output: f32 = units.map(|(sum, weight)| sum.max(0.0) * weight).sum();
        let windows: f32 = example.features.iter().map(|&n| self.weights[usize::from(n)]).sum();
        (example.label - windows - output, sums)
    }

    fn add_slopes(
        &self,
        gradient: &mut [f32],
        group: &LayerExamples,
        example: &Example,
        error: f32,
        sums: &FloatSums,
    ) {
        example.features.iter().for_each(|&index| gradient[usize::from(index)] += error);
        let (gradient, output) =
            (gradient[at::END..].as_chunks_mut().0, self.network()[network::at::OUTPUT]);
        let slopes = sums.map(|sums| {
            add(&mut gradient[network::at::OUTPUT], sums.map(|sum| error * sum.max(0.0)));
            std::array::from_fn(|n| if sums[n] > 0.0 { error * output[n] } else { 0.0 })
        });
        for &input in &example.inputs {
            for (slopes, index) in slopes.into_iter().zip(group.indices[usize::from(input)]) {
                add(&mut gradient[usize::from(index)], slopes);
            }
        }
    }
}

fn add(sums: &mut [f32; FILTERS], terms: [f32; FILTERS]) {
    *sums = std::array::from_fn(|filter| sums[filter] + terms[filter]);
}

/// The few weights that stand for much take longer steps.
fn rate_of(index: usize) -> f32 {
    let Some(nth) = index.checked_sub(at::END).map(|index| index / FILTERS) else {
        return if index < at::PAIRS { 3.0 * RATE } else { RATE };
    };
    let is_coded = (network::at::CODED..network::at::LINES).contains(&nth);
    if is_coded && (nth - network::at::CODED) % CODES == usize::from(BLANK) {
        4.0 * RATE
    } else {
        RATE
    }
}

/// For each weight, the lowest that a flip or a turn of the board makes of it.
fn mirror_classes() -> Vec<usize> {
    let turned = |turn: fn((i32, i32)) -> (i32, i32)| {
        move |cell: u8| {
            if cell < BLANK { code(turn(decode(cell)).0, turn(decode(cell)).1) } else { cell }
        }
    };
    let mut classes: Vec<_> = (0..at::END).collect();
    // Each of the eight symmetries is at most four of these two.
    for window @ [a, b, c, d] in (0..4).flat_map(|_| all_windows()) {
        let flipped = terms([b, a, d, c].map(turned(|(rows, cols)| (rows, -cols))));
        let transposed = terms([a, c, b, d].map(turned(|(rows, cols)| (cols, rows))));
        for (images, order) in
            [(flipped, [0, 1, 2, 4, 3, 6, 5]), (transposed, [0, 3, 4, 1, 2, 5, 6])]
        {
            for (term, image) in terms(window).into_iter().zip(order.map(|nth| images[nth])) {
                let lowest = classes[term].min(classes[image]);
                (classes[term], classes[image]) = (lowest, lowest);
            }
        }
    }
    classes
}
