//! A case with its operands.

use crate::{Case, Cpu, HostArray, residual};
use ferroblas_gpu::{ArrayMatrix, Lapack, Level3, Offload, Op, Outcome, Precision, Real, Slice};

/// Not a legal pivot.
const UNWRITTEN: i32 = -1;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Packed,
    /// With offsets, and leading dimensions beyond the rows.
    Padded,
}

#[derive(Clone)]
pub struct Problem<T> {
    pub case: Case,
    /// In the order of the arguments. Level 3's output is always the third.
    pub operands: Vec<HostArray<T>>,
    /// Followed by one that must stay unwritten.
    pub pivots: Vec<i32>,
}

impl<T: Real> Problem<T> {
    /// The same case always gets the same numbers.
    pub fn new(case: Case, spacing: Spacing) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let needs_strong_diagonal = matches!(
            case,
            Case::Level3(Level3 { op: Op::Trsm(_), .. }) | Case::Lapack(Lapack::Potrf { .. })
        );
        let operands = case.roles().into_iter().enumerate().map(|(index, role)| {
            let padding = if spacing == Spacing::Padded { index + 1 } else { 0 };
            HostArray::new(role, padding, |row, column| {
                let value = 2.0 * random.f64() - 1.0;
                match needs_strong_diagonal && index == 0 {
                    true if row == column => 2.0 + value / 2.0,
                    true => value / (2.0 * (role.rows as f64).sqrt()),
                    false => value,
                }
            })
        });
        let mut pivots = 0;
        if let Case::Lapack(call) = case {
            call.map(|(), _| (), |(), role| pivots = role.rows);
        }
        Self { case, operands: operands.collect(), pivots: vec![UNWRITTEN; pivots + 1] }
    }

    /// Takes `start`'s numbers again, into memory that is already touched.
    pub fn reset(&mut self, start: &Self) {
        for (own, start) in self.operands.iter_mut().zip(&start.operands) {
            if own.role.written.is_some() || matches!(self.case, Case::Lapack(_)) {
                own.elements.copy_from_slice(&start.elements);
            }
        }
        self.pivots.copy_from_slice(&start.pivots);
    }

    pub fn offload(&mut self, offload: &Offload) -> Outcome {
        let arrays = self.operands.iter_mut();
        let arrays: Vec<_> =
            arrays.map(|at| (Slice::new(&mut at.elements), at.offset, at.ld)).collect();
        let mut matrices =
            arrays.iter().map(|(array, offset, ld)| ArrayMatrix::new(array, *offset, *ld));
        let mut next = || matrices.next().expect("an operand for each role");
        match self.case {
            Case::Level3(call) => {
                let (a, b, c) = (next(), next(), next());
                let one_input = matches!(call.op, Op::Syrk { .. } | Op::Trmm(_) | Op::Trsm(_));
                offload.level3(&call.on(a, if one_input { a } else { b }, c))
            }
            Case::Lapack(call) => {
                let ld = self.pivots.len();
                let pivots = Slice::new(&mut self.pivots);
                offload.lapack(&call.map(|(), _| next(), |(), _| ArrayMatrix::new(&pivots, 0, ld)))
            }
        }
    }

    /// Whether every array is bit for bit as in `start`.
    pub fn is_unchanged(&self, start: &Self) -> bool {
        let bits = |problem: &Self| -> Vec<u64> {
            let elements = problem.operands.iter().flat_map(|operand| &operand.elements);
            elements.map(|&element| element.into().to_bits()).collect()
        };
        self.pivots == start.pivots && bits(self) == bits(start)
    }

    /// Checks that this is the answer to `start`, and that nothing else was written. Returns the
    /// error as a share of what rounding may explain.
    pub fn verify(&self, start: &Self, cpu: &Cpu) -> Result<f64, String> {
        let mut expected = start.clone();
        let solved = cpu.solve(&mut expected);
        self.verify_with(start, solved.then_some(&expected), cpu)
    }

    /// The same, given the CPU's answer. LAPACK can be judged without one.
    pub fn verify_with(
        &self,
        start: &Self,
        expected: Option<&Self>,
        cpu: &Cpu,
    ) -> Result<f64, String> {
        for (number, (own, before)) in (1..).zip(self.operands.iter().zip(&start.operands)) {
            if let Some(index) = own.first_stray_write(before) {
                return Err(format!("element {index} of array {number} is no output, but changed"));
            }
        }
        if self.pivots.last() != Some(&UNWRITTEN) {
            return Err("there is a pivot too many".into());
        }
        let errors = match self.case {
            Case::Level3(call) => {
                let expected = expected.expect("the CPU has all of level 3");
                let allowed = 16.0 * (call.k as f64 + 16.0).sqrt();
                vec![("the difference from the CPU", self.difference(expected, 2) / allowed)]
            }
            Case::Lapack(call) => {
                let mut errors = residual::errors(&call, start, self, cpu)?;
                if let (Lapack::Syev { .. } | Lapack::Gesvd { .. }, Some(cpu)) = (call, expected) {
                    errors.push(("the values' difference from the CPU", self.difference(cpu, 1)));
                }
                // The bound of LAPACK's own tests.
                let role = self.operands[0].role;
                let allowed = 30.0 * role.rows.max(role.columns) as f64;
                errors.into_iter().map(|(what, error)| (what, error / allowed)).collect()
            }
        };
        let epsilon = match T::PRECISION {
            Precision::Single => f32::EPSILON.into(),
            Precision::Double => f64::EPSILON,
        };
        errors.into_iter().try_fold(0.0, |worst: f64, (what, error)| match error / epsilon {
            share if share <= 1.0 => Ok(worst.max(share)),
            share => Err(format!("{what} is {share:.1e} times what rounding explains")),
        })
    }

    /// The largest difference in one operand's outputs, relative to the largest of them.
    fn difference(&self, expected: &Self, operand: usize) -> f64 {
        let (own, expected) = (&self.operands[operand], &expected.operands[operand]);
        let (mut difference, mut size) = (0.0, f64::MIN_POSITIVE);
        for (row, column) in own.outputs() {
            let right = expected.get(row, column);
            let here = (own.get(row, column) - right).abs();
            if here.is_nan() {
                return f64::NAN;
            }
            (difference, size) = (here.max(difference), size.max(right.abs()));
        }
        difference / size
    }
}
