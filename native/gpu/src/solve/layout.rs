//! Where a LAPACK call's operands lie, on the device and while their results are held, and the
//! copies between those places.

use crate::device::{ALIGNMENT, DeviceTile};
use crate::link::{self, Link, Strip};
use crate::staging_threads::CallThreads;
use crate::{Array, ArrayMatrix, Block, Fault, Lapack, Part, Real, Role};
use std::cell::Cell;

pub(super) struct Layout<'a, T> {
    pub on_device: Lapack<DeviceTile>,
    pub reals: Vec<Placed<'a, T>>,
    pub pivots: Option<Placed<'a, i32>>,
    pub device_bytes: usize,
    /// How many reals and how many pivots the routine writes.
    pub held_reals: usize,
    pub held_pivots: usize,
}

pub(super) struct Placed<'a, E> {
    matrix: ArrayMatrix<'a, E>,
    role: Role,
    tile: DeviceTile,
    /// Its first element's index in the holding array.
    held_at: usize,
    /// How many elements a staging buffer takes.
    longest: usize,
}

/// Some columns of an operand, or a part of one, that fit in a staging buffer.
#[derive(Clone)]
pub(super) struct Section {
    strip: Strip,
    /// Where the strip's tile begins in the operand.
    row: usize,
    column: usize,
}

impl<'a, T> Layout<'a, T> {
    pub fn of(
        call: &Lapack<ArrayMatrix<'a, T>, ArrayMatrix<'a, i32>>,
        buffer_bytes: usize,
    ) -> Self {
        let (end, mut held_reals, mut held_pivots) = (Cell::new(0), 0, 0);
        let (mut reals, mut pivots) = (Vec::new(), None);
        let on_device = call.map(
            |matrix, role| {
                reals.push(Placed::next(matrix, role, &end, &mut held_reals, buffer_bytes));
                reals[reals.len() - 1].tile
            },
            |matrix, role| {
                pivots.insert(Placed::next(matrix, role, &end, &mut held_pivots, buffer_bytes)).tile
            },
        );
        Self { on_device, reals, pivots, device_bytes: end.get(), held_reals, held_pivots }
    }
}

impl<'a, E> Placed<'a, E> {
    fn next(
        matrix: ArrayMatrix<'a, E>,
        role: Role,
        device_end: &Cell<usize>,
        held_end: &mut usize,
        buffer_bytes: usize,
    ) -> Self {
        let (Role { rows, columns, .. }, held_at) = (role, *held_end);
        let bytes = (rows * columns * size_of::<E>()).next_multiple_of(ALIGNMENT);
        let offset = device_end.replace(device_end.get() + bytes);
        *held_end += role.written.map_or(0, |_| rows * columns);
        let longest = buffer_bytes / size_of::<E>();
        Self { matrix, role, tile: DeviceTile { offset, rows, columns }, held_at, longest }
    }

    /// A triangle's columns cannot be cut.
    pub fn can_be_staged(&self) -> bool {
        let mut parts = self.role.read.into_iter().chain(self.role.written);
        self.tile.rows <= self.longest || parts.all(|part| part == Part::All)
    }

    fn sections(&self) -> Vec<Section> {
        let DeviceTile { offset, rows, columns } = self.tile;
        if rows <= self.longest {
            let strips = Strip::all(self.tile, self.longest / rows.max(1));
            return strips.map(|strip| Section { strip, row: 0, column: 0 }).collect();
        }
        let section = |row, column| {
            let offset = offset + (column * rows + row) * size_of::<E>();
            let tile = DeviceTile { offset, rows: self.longest.min(rows - row), columns: 1 };
            Section { strip: Strip { tile, columns: 0..1 }, row, column }
        };
        let cut = |column| (0..rows).step_by(self.longest).map(move |row| section(row, column));
        (0..columns).flat_map(cut).collect()
    }

    fn within<'held>(&self, held: &'held dyn Array<E>) -> ArrayMatrix<'held, E> {
        ArrayMatrix::new(held, self.held_at, self.tile.rows)
    }
}

impl<T: Real> Placed<'_, T> {
    /// # Safety
    /// The tile must lie in the lane's arena.
    pub unsafe fn upload(&self, link: &mut Link<Section>) -> Result<(), Fault> {
        let Some(part) = self.role.read else { return Ok(()) };
        self.sections().iter().try_for_each(|Section { strip, row, column }| {
            // SAFETY: the caller's promise.
            unsafe { link.upload_strip(self.matrix.at(*row, *column), part, strip) }.map(drop)
        })
    }
}

impl<E: Clone + Default + Sync> Placed<'_, E> {
    /// Brings what the routine has written into `held`, and shows each piece to `examine`.
    ///
    /// # Safety
    /// The tile must lie in the lane's arena, and any bits must be an `E`.
    pub unsafe fn download(
        &self,
        link: &mut Link<Section>,
        held: &dyn Array<E>,
        examine: impl Fn(&Block, &[E]) + Sync,
    ) -> Result<(), Fault> {
        let Some(part) = self.role.written else { return Ok(()) };
        for section in self.sections() {
            // SAFETY: the caller's promise.
            unsafe { link.request::<E>(&section.strip, None, section.clone()) }?;
        }
        let call_threads = link.call_threads;
        let hold = |Section { strip, row, column }, bytes: &[u8]| {
            // SAFETY: the caller's promise.
            let elements = unsafe { link::elements(bytes) };
            let matrix = self.within(held).at(row, column);
            strip.each_piece(call_threads, elements, matrix, part, |block, piece| {
                examine(block, piece);
                held.write(block, piece);
            });
        };
        while link.receive(hold)? {}
        Ok(())
    }

    /// Gives the caller what `download` has brought.
    pub fn write(&self, call_threads: CallThreads, held: &dyn Array<E>) {
        let Some(part) = self.role.written else { return };
        for Section { strip, row, column } in self.sections() {
            strip.copy(
                call_threads,
                self.within(held).at(row, column),
                self.matrix.at(row, column),
                part,
            );
        }
    }
}
