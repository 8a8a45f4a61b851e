//! Operands in hostile memory. One end touches a page that may not be read, so an overrun kills the
//! test. Every gap holds a marked NaN, which poisons a result if read and is checked for writes.

use crate::dense::{Dense, in_half};
use ferroblas_kernels::{Band, HasKernels, Matrix, Triangle, Uplo, Vector, View};

/// At least a page, on every platform.
const GUARD: usize = 64 << 10;
const MARKED_NAN: u64 = 0x7ffd_0000_0000_0000;

#[derive(Clone, Copy)]
pub enum Layout {
    Vector {
        stride: isize,
    },
    Matrix {
        padding: usize,
        row_major: bool,
    },
    /// Packed, unless it has padding.
    Triangle {
        uplo: Uplo,
        padding: Option<usize>,
    },
}

impl Layout {
    fn position(self, (rows, cols): (usize, usize), i: usize, j: usize) -> Option<usize> {
        Some(match self {
            Layout::Vector { stride } => {
                stride.unsigned_abs() * if stride < 0 { rows - 1 - i } else { i }
            }
            Layout::Matrix { padding, row_major: true } => j + i * (cols + padding),
            Layout::Triangle { uplo, .. } if !in_half(uplo, i, j) => return None,
            Layout::Matrix { padding, .. } | Layout::Triangle { padding: Some(padding), .. } => {
                i + j * (rows + padding)
            }
            Layout::Triangle { uplo: Uplo::Upper, .. } => i + j * (j + 1) / 2,
            Layout::Triangle { uplo: Uplo::Lower, .. } => i + j * (2 * rows - j - 1) / 2,
        })
    }
}

pub struct GuardedArray<T> {
    mapping: *mut libc::c_void,
    mapped_bytes: usize,
    start: *mut T,
    /// The extent, and a margin at the end that has no guard.
    watched: std::ops::Range<isize>,
    shape: (usize, usize),
    layout: Layout,
}

impl<T: HasKernels> GuardedArray<T> {
    /// The extent lies `shift` elements from the guard, which is before or after it.
    pub fn new(values: &Dense, layout: Layout, guard_before: bool, shift: usize) -> Self {
        let shape = (values.rows, values.cols);
        let extent = cells(shape, layout).map(|(_, _, at)| at + 1).max().unwrap_or(0);
        let margin = 32;
        let usable = ((extent + shift + margin) * size_of::<T>()).next_multiple_of(GUARD);
        let mapped_bytes = usable + 2 * GUARD;
        // SAFETY: a fresh mapping, whose middle is made usable; every write below is inside that.
        unsafe {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            let mapping =
                libc::mmap(std::ptr::null_mut(), mapped_bytes, libc::PROT_NONE, flags, -1, 0);
            let first = mapping.byte_add(GUARD);
            assert_eq!(libc::mprotect(first, usable, libc::PROT_READ | libc::PROT_WRITE), 0);
            let (start, watched) = if guard_before {
                (first.cast::<T>().add(shift), -(shift as isize)..(extent + margin) as isize)
            } else {
                (
                    first.byte_add(usable).cast::<T>().sub(extent + shift),
                    -(margin as isize)..(extent + shift) as isize,
                )
            };
            watched
                .clone()
                .for_each(|at| *start.offset(at) = T::from_f64(f64::from_bits(MARKED_NAN)));
            cells(shape, layout)
                .for_each(|(i, j, at)| *start.add(at) = T::from_f64(values[(i, j)]));
            Self { mapping, mapped_bytes, start, watched, shape, layout }
        }
    }

    /// The elements now, with zeros outside a triangle. Fails if a gap was written.
    #[track_caller]
    pub fn read(&self) -> Dense {
        // SAFETY: the watched range is mapped.
        let mut memory: Vec<f64> =
            self.watched.clone().map(|at| unsafe { *self.start.offset(at) }.into()).collect();
        let mut values = Dense::from_fn(self.shape.0, self.shape.1, |_, _| 0.0);
        for (i, j, at) in cells(self.shape, self.layout) {
            let element = &mut memory[at + self.watched.start.unsigned_abs()];
            values[(i, j)] = std::mem::replace(element, f64::from_bits(MARKED_NAN));
        }
        assert!(
            memory.iter().all(|gap| gap.to_bits() == MARKED_NAN),
            "{:?}: a gap was written",
            self.shape
        );
        values
    }

    pub fn vector(&self) -> Vector<'_, T> {
        let Layout::Vector { stride } = self.layout else { panic!("not a vector") };
        let first = cells(self.shape, self.layout).next().map_or(0, |(_, _, at)| at);
        // SAFETY: the mapping covers the layout and lives as long as `self`.
        unsafe { Vector::new(self.start.add(first), self.shape.0, stride) }
    }

    pub fn matrix(&self) -> Matrix<'_, T> {
        let (padding, row_major) = match self.layout {
            Layout::Matrix { padding, row_major } => (padding, row_major),
            Layout::Triangle { padding: Some(padding), .. } => (padding, false),
            _ => panic!("not in full storage"),
        };
        let (rows, cols) = if row_major { (self.shape.1, self.shape.0) } else { self.shape };
        // SAFETY: as above.
        unsafe { Matrix::new(self.start, rows, cols, rows + padding) }.transposed_if(row_major)
    }

    pub fn band(&self, shape: (usize, usize), sides: (usize, usize)) -> Band<'_, T> {
        let Layout::Matrix { padding, row_major: false } = self.layout else {
            panic!("not a band")
        };
        assert_eq!(self.shape, (sides.0 + sides.1 + 1, shape.1));
        // SAFETY: as above.
        unsafe { Band::new(self.start, shape, sides, self.shape.0 + padding) }
    }

    pub fn triangle(&self) -> Triangle<'_, T> {
        match self.layout {
            // SAFETY: as above.
            Layout::Triangle { uplo, padding: None } => unsafe {
                Triangle::packed(self.start, self.shape.0, uplo)
            },
            Layout::Triangle { uplo, .. } => self.matrix().triangle(uplo),
            _ => panic!("not a triangle"),
        }
    }
}

impl<T> Drop for GuardedArray<T> {
    fn drop(&mut self) {
        // SAFETY: no view outlives `self`.
        unsafe { libc::munmap(self.mapping, self.mapped_bytes) };
    }
}

/// Each stored element's row, column and position.
fn cells(shape: (usize, usize), layout: Layout) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..shape.1).flat_map(move |j| {
        (0..shape.0).filter_map(move |i| Some((i, j, layout.position(shape, i, j)?)))
    })
}
