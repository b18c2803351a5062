//! The evaluation in floating point, with its gradient.

use wuzi_core::engine::internals::{Pattern, layout::*, patterns};

use crate::sample::{Candidate, Sample};

/// How much the choice of move counts in the loss, beside the winning chance.
const POLICY_WEIGHT: f32 = 0.25;

/// One role's parameters, or their gradient, with the rows of the patterns spelled out.
#[derive(Clone)]
pub struct Model {
    pub parameters: Vec<f32>,
    rows: Vec<[f32; ROW]>,
}

pub type Models = [Model; Role::COUNT];

/// The groups of each pattern.
pub struct Grouping(Vec<Vec<ShapeGroup>>);

impl Grouping {
    pub fn new() -> Self {
        Self(patterns().map(|pattern| groups(pattern).collect()).collect())
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], parts: &[f32], factor: f32) {
    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part * factor);
}

/// Eight partial sums, since the compiler may not reorder one sum of floats into vectors.
#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum()
}

impl Model {
    pub fn zero() -> Self {
        Self { parameters: vec![0.0; PARAMETERS], rows: vec![[0.0; ROW]; Pattern::INDEX_RANGE] }
    }

    /// Works the rows out from the parameters.
    pub fn spell_out(&mut self, grouping: &Grouping) {
        for (row, groups) in self.rows.iter_mut().zip(&grouping.0) {
            *row = [0.0; ROW];
            for group in groups {
                let parts = &self.parameters[group.parameters()];
                add_scaled(&mut row[group.lanes()], parts, 1.0 / GROUP_DIVISOR as f32);
            }
        }
    }

    /// Moves a gradient from the rows to the parameters that they were made from.
    pub fn gather(&mut self, grouping: &Grouping) {
        for (row, groups) in self.rows.iter_mut().zip(&grouping.0) {
            if *row != [0.0; ROW] {
                for group in groups {
                    let sums = &mut self.parameters[group.parameters()];
                    add_scaled(sums, &row[group.lanes()], 1.0 / GROUP_DIVISOR as f32);
                }
                *row = [0.0; ROW];
            }
        }
    }
}

fn activate(sum: f32) -> f32 {
    sum.clamp(0.0, CEILING as f32)
}

fn slope(activation: f32) -> f32 {
    f32::from(activation > 0.0 && activation < CEILING as f32)
}

/// The layers of one position.
pub struct Forward {
    inputs: [f32; 2 * FEATURES],
    hidden: [f32; HIDDEN],
    pub logit: f32,
}

#[inline(always)]
pub fn forward(models: &Models, sample: &Sample) -> Forward {
    let mut inputs = [0.0; 2 * FEATURES];
    for (side, inputs) in inputs.as_chunks_mut::<FEATURES>().0.iter_mut().enumerate() {
        let model = &models[sample.roles[side] as usize];
        inputs.copy_from_slice(&model.parameters[FEATURE_BIASES]);
        for &(pattern, count) in &sample.patterns[side] {
            add_scaled(inputs, &model.rows[usize::from(pattern)], count.into());
        }
    }
    let inputs = inputs.map(activate);
    let head = &models[sample.roles[0] as usize].parameters;
    let weights = head[HIDDEN_WEIGHTS].as_chunks::<{ 2 * FEATURES }>().0;
    let hidden = std::array::from_fn(|unit| {
        activate(head[HIDDEN_BIASES][unit] + dot(&weights[unit], &inputs))
    });
    Forward { inputs, hidden, logit: head[OUTPUT_BIAS] + dot(&head[OUTPUT_WEIGHTS], &hidden) }
}

/// Adds the gradient of the cross-entropy of the winning chance, and gives its squared error.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn learn_value(models: &Models, gradients: &mut Models, sample: &Sample) -> f32 {
    let Forward { inputs, hidden, logit } = forward(models, sample);
    let error = 1.0 / (1.0 + (-logit).exp()) - sample.win_chance;
    let head = &models[sample.roles[0] as usize].parameters;
    let head_gradient = &mut gradients[sample.roles[0] as usize].parameters;
    head_gradient[OUTPUT_BIAS] += error;
    add_scaled(&mut head_gradient[OUTPUT_WEIGHTS], &hidden, error);
    let mut input_errors = [0.0; 2 * FEATURES];
    for unit in (0..HIDDEN).filter(|&unit| slope(hidden[unit]) != 0.0) {
        let unit_error = error * head[OUTPUT_WEIGHTS][unit];
        let first = HIDDEN_WEIGHTS.start + unit * inputs.len();
        head_gradient[HIDDEN_BIASES][unit] += unit_error;
        add_scaled(&mut head_gradient[first..][..2 * FEATURES], &inputs, unit_error);
        add_scaled(&mut input_errors, &head[first..][..2 * FEATURES], unit_error);
    }
    input_errors.iter_mut().zip(inputs).for_each(|(error, input)| *error *= slope(input));
    for (side, errors) in input_errors.as_chunks::<FEATURES>().0.iter().enumerate() {
        let gradient = &mut gradients[sample.roles[side] as usize];
        add_scaled(&mut gradient.parameters[FEATURE_BIASES], errors, 1.0);
        for &(pattern, count) in &sample.patterns[side] {
            add_scaled(&mut gradient.rows[usize::from(pattern)], errors, count.into());
        }
    }
    error * error
}

/// Adds the gradient of the cross-entropy of the best move, and gives that cross-entropy.
pub fn learn_policy(models: &Models, gradients: &mut Models, sample: &Sample) -> f32 {
    let [own, other] = sample.roles.map(|role| role as usize);
    let [own_lane, other_lane] = [true, false].map(|is_mover| policy_lane(sample.danger, is_mover));
    let logit = |Candidate { patterns, distance_indices }: &Candidate| {
        let distance = |index: u16| models[own].parameters[DISTANCE_POLICY][usize::from(index)];
        models[own].rows[usize::from(patterns[0])][own_lane]
            + models[other].rows[usize::from(patterns[1])][other_lane]
            + distance(distance_indices[0])
            + distance(distance_indices[1])
    };
    let odds: Vec<_> = sample.moves.iter().map(|candidate| logit(candidate).exp()).collect();
    let total: f32 = odds.iter().sum();
    for (index, Candidate { patterns, distance_indices }) in sample.moves.iter().enumerate() {
        let error = POLICY_WEIGHT * (odds[index] / total - f32::from(index == 0));
        gradients[own].rows[usize::from(patterns[0])][own_lane] += error;
        gradients[other].rows[usize::from(patterns[1])][other_lane] += error;
        for &index in distance_indices {
            gradients[own].parameters[DISTANCE_POLICY][usize::from(index)] += error;
        }
    }
    odds.first().map_or(0.0, |best| (total / best).ln())
}
