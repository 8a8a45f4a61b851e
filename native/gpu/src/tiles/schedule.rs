//! The order of one device's steps, which keeps it computing while tiles cross the link.
//!
//! On a fast device a step takes half as long as a tile's upload, so each upload must feed two
//! steps. A call therefore begins with a square of outputs, the *head*, which is worked a layer of
//! the inner size at a time: 8 uploads feed 16 steps. The later outputs are worked one by one, on
//! inputs that are mostly there.

use super::plan::{MatrixName, Plan, TileIndex};
use crate::{Level3, Op};
use std::collections::HashMap;

/// The head's side, in tiles.
const HEAD: usize = 4;
/// The head's last layers go output by output, so that downloads begin before uploads end.
const LAST_LAYERS: usize = 2;
/// Without a head: the output being queued, and two that wait for their download.
const FEW_OUTPUTS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub call: Level3<TileIndex>,
    /// Whether it is its output's first step, and whether its last.
    pub opens: bool,
    pub closes: bool,
}

pub(super) struct Schedule {
    plan: Plan,
    head: Vec<TileIndex>,
    rest: Vec<TileIndex>,
    /// How many outputs may be on the device at once.
    pub open_outputs: usize,
}

impl Schedule {
    /// For device `index` of `devices`.
    pub fn new(plan: Plan, index: usize, devices: usize, slots: usize) -> Self {
        let lines: Vec<_> = (index..plan.lines()).step_by(devices).collect();
        match (slots >= ample_slots(&plan, devices), plan.call.op) {
            // These work in place, so each output must be whole before the next begins.
            (true, Op::Trmm(_) | Op::Trsm(_)) => Self::in_bands(plan, &lines, lines.len()),
            (true, _) => Self::with_head(plan, &lines),
            (false, _) => {
                let band = (slots.saturating_sub(FEW_OUTPUTS) / depth(&plan)).saturating_sub(2);
                Self::in_bands(plan, &lines, band)
            }
        }
    }

    /// The inputs of `band` lines stay, while the other input streams past.
    pub fn in_bands(plan: Plan, lines: &[usize], band: usize) -> Self {
        let rest = lines.chunks(band.max(1)).flat_map(|band| across(plan, 0, band)).collect();
        Self { plan, head: Vec::new(), rest, open_outputs: FEW_OUTPUTS }
    }

    fn with_head(plan: Plan, lines: &[usize]) -> Self {
        let positions = plan.length().min(HEAD);
        let mut cells: Vec<_> =
            (0..lines.len()).flat_map(|line| (0..positions).map(move |at| (at, line))).collect();
        // In growing squares, which need the fewest uploads.
        cells.sort_by_key(|&(position, line)| (position.max(line), line, position));
        let (head, beside) = cells.split_at(positions * lines.len().min(HEAD));
        let output = |&(position, line): &(usize, usize)| plan.output(position, lines[line]);
        Self {
            plan,
            head: head.iter().filter_map(output).collect(),
            rest: beside.iter().filter_map(output).chain(across(plan, positions, lines)).collect(),
            open_outputs: HEAD * HEAD,
        }
    }

    pub fn retain(&mut self, wanted: impl Fn(&TileIndex) -> bool) {
        self.head.retain(&wanted);
        self.rest.retain(wanted);
    }

    /// Each output's own steps keep their order, so the bits do not depend on the schedule.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let layers = self.plan.layers();
        let shared = layers.saturating_sub(LAST_LAYERS).max(layers / 2);
        let mut head = Vec::new();
        for &output in &self.head {
            let steps = self.steps_of(output);
            let in_layer = steps.len() / layers;
            head.extend(
                steps.enumerate().map(|(index, step)| (shared.min(index / in_layer), step)),
            );
        }
        head.sort_by_key(|&(layer, _)| layer);
        let rest = self.rest.iter().flat_map(|&output| self.steps_of(output));
        head.into_iter().map(|(_, step)| step).chain(rest)
    }

    /// The last step of each input tile that may go after it. In bands that is left to the cache,
    /// but after a head the least recently used tile is one that is needed again.
    pub fn last_uses(&self) -> HashMap<TileIndex, usize> {
        if self.open_outputs == FEW_OUTPUTS {
            return HashMap::new();
        }
        let uses = self.steps().enumerate();
        uses.flat_map(|(index, Step { call, .. })| [(call.a, index), (call.b, index)])
            .filter(|(place, _)| !(self.plan.keeps_a && place.operand == MatrixName::A))
            .collect()
    }

    fn steps_of(&self, output: TileIndex) -> impl ExactSizeIterator<Item = Step> + use<> {
        let calls = self.plan.steps(output);
        let last = calls.len() - 1;
        let step = move |(index, call)| Step { call, opens: index == 0, closes: index == last };
        calls.into_iter().enumerate().map(step)
    }
}

/// The slots with which each of `devices` devices uploads no tile twice, and can have a head.
pub(super) fn ample_slots(plan: &Plan, devices: usize) -> usize {
    let (lines, length, depth) = (plan.lines().div_ceil(devices), plan.length(), depth(plan));
    let outputs = (lines * length).min(HEAD * HEAD);
    match plan.call.op {
        Op::Gemm { .. } if plan.keeps_a => (lines + length) * depth + outputs,
        // A tile of the other input is used at one position along the lines, and never again.
        Op::Gemm { .. } => (lines + length.min(HEAD + 1)) * depth + outputs,
        Op::Trmm(_) | Op::Trsm(_) => (lines + length.min(2)) * depth,
        Op::Symm { .. } => lines * depth + depth * (depth + 1) / 2 + outputs,
        Op::Syrk { .. } | Op::Syr2k { .. } => length * depth + outputs,
    }
}

/// How many input tiles belong to one line.
fn depth(plan: &Plan) -> usize {
    plan.layers() * if let Op::Syr2k { .. } = plan.call.op { 2 } else { 1 }
}

/// The outputs of these lines, a position at a time, from `first` on.
fn across(plan: Plan, first: usize, lines: &[usize]) -> impl Iterator<Item = TileIndex> {
    (first..plan.length())
        .flat_map(move |position| lines.iter().filter_map(move |&line| plan.output(position, line)))
}
