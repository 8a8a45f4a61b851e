//! LAPACK on one device: upload, solve, download, and only then write.
//!
//! A factorisation overwrites its input and cannot be resumed halfway. So the whole result is
//! gathered in scratch memory first, and a fault at any point leaves the caller's arrays as they were.

use crate::crew::Team;
use crate::device::{ALIGNMENT, Tile};
use crate::link::{self, Largest, Link, Strip};
use crate::pool::{Demand, Pool, Terms};
use crate::{Block, Fault, Lapack, Matrix, Outcome, Precision, Real, Role, Routine, Shape};
use ferroblas_scratch::POOL;
use std::cell::Cell;

/// What one thread copies out of a staging buffer at a time.
const PIECE_BYTES: usize = 512 << 10;

/// An operand, and its places on the device and among the gathered results.
struct Placed<'a, E> {
    matrix: Matrix<'a, E>,
    role: Role,
    tile: Tile,
    gathered_at: usize,
}

struct Layout<'a, T> {
    on_device: Lapack<Tile>,
    reals: Vec<Placed<'a, T>>,
    pivots: Option<Placed<'a, i32>>,
    device_bytes: usize,
    result_bytes: usize,
}

/// The bytes laid out so far, on the device and among the results.
#[derive(Default)]
struct Ends(Cell<(usize, usize)>);

impl Ends {
    fn place<'a, E>(&self, matrix: Matrix<'a, E>, role: Role) -> Placed<'a, E> {
        let (offset, gathered_at) = self.0.get();
        let bytes = (role.rows * role.columns * size_of::<E>()).next_multiple_of(ALIGNMENT);
        self.0.set((offset + bytes, gathered_at + role.written.map_or(0, |_| bytes)));
        let tile = Tile { offset, rows: role.rows, columns: role.columns };
        Placed { matrix, role, tile, gathered_at }
    }
}

impl<'a, T> Layout<'a, T> {
    fn of(call: &Lapack<Matrix<'a, T>, Matrix<'a, i32>>) -> Self {
        let (ends, mut reals, mut pivots) = (Ends::default(), Vec::new(), None);
        let real = |matrix, role| {
            let placed = ends.place(matrix, role);
            let tile = placed.tile;
            reals.push(placed);
            tile
        };
        let on_device = call.map(real, |matrix, role| pivots.insert(ends.place(matrix, role)).tile);
        let (device_bytes, result_bytes) = ends.0.get();
        Self { on_device, reals, pivots, device_bytes, result_bytes }
    }
}

impl<E: Sync> Placed<'_, E> {
    /// Labels each strip with its place among the results.
    ///
    /// # Safety
    /// The tile must lie in the lane's arena.
    unsafe fn request(&self, link: &mut Link<usize>) -> Result<(), Fault> {
        let strips = Strip::all(self.tile, link.width::<E>(self.tile));
        strips.filter(|_| self.role.written.is_some()).try_for_each(|strip| {
            let at = self.gathered_at + strip.columns.start * self.tile.rows * size_of::<E>();
            // SAFETY: the caller's promise.
            unsafe { link.request::<E>(&strip, None, at) }
        })
    }

    fn write(&self, team: Team, results: &[u8]) {
        self.each_piece(team, results, |block, piece| self.matrix.array.write(block, piece));
    }

    /// Shares out what the routine has written to this operand.
    fn each_piece(&self, team: Team, results: &[u8], visit: impl Fn(&Block, &[E]) + Sync) {
        let Some(part) = self.role.written else { return };
        let Tile { rows, columns, .. } = self.tile;
        let bytes = &results[self.gathered_at..][..rows * columns * size_of::<E>()];
        // SAFETY: the elements are reals or integers.
        let elements = unsafe { link::elements(bytes) };
        Strip { tile: self.tile, columns: 0..columns }.each_piece(
            team,
            elements,
            self.matrix,
            part,
            visit,
        );
    }
}

/// Runs a call on matrices that are not empty.
pub(crate) fn run<T: Real>(
    call: &Lapack<Matrix<T>, Matrix<i32>>,
    pool: &Pool,
    candidates: &[usize],
    terms: Terms,
    team: Team,
) -> Outcome {
    let layout = Layout::of(call);
    match attempt(&layout, pool, candidates, Terms { devices: 1, ..terms }, team) {
        Ok(true) => Outcome::Done,
        Ok(false) => Outcome::Declined,
        Err(fault) => Outcome::Abandoned(fault),
    }
}

fn attempt<T: Real>(
    layout: &Layout<T>,
    pool: &Pool,
    candidates: &[usize],
    terms: Terms,
    team: Team,
) -> Result<bool, Fault> {
    let seat_with = |least| {
        let mut seat = pool.take(&Demand { candidates, terms, least, wanted: &|_| least })?.pop();
        seat.as_mut().map_or(Ok(()), |seat| seat.prepare(least)).map(|()| seat)
    };
    // A lane must say how much memory to ask for, and to wait while holding one could deadlock.
    let Some(mut seat) = seat_with(0)? else { return Ok(false) };
    let ask = |link: &mut Link<()>| {
        link.lane.with(|lane| lane.workspace(T::PRECISION, &layout.on_device))
    };
    let Some(workspace) = seat.run(team, ask)? else { return Ok(false) };
    drop(seat);
    let bytes = layout.device_bytes.saturating_add(workspace);
    check_room(layout, bytes, pool, candidates)?;
    let Some(mut seat) = seat_with(bytes)? else { return Ok(false) };
    let Some(mut lease) = POOL.lease(layout.result_bytes) else {
        return Err(Fault::Memory(
            "ferroblas.scratch has no room to gather a LAPACK result from the GPU".into(),
        ));
    };
    let results = lease.bytes();
    // SAFETY: the arena has `bytes` bytes.
    if !seat.run(team, |link| unsafe { solve(layout, workspace, link, results) })? {
        return Ok(false);
    }
    drop(seat);
    // An overflow is not reported, and LAPACK may avoid it.
    let largest = Largest::default();
    let note = |block: &Block, piece: &[T]| {
        block.runs().for_each(|run| largest.note(&piece[run.in_buffer..][..run.len]))
    };
    layout.reals.iter().for_each(|operand| operand.each_piece(team, results, note));
    if !largest.get().is_finite() {
        return Ok(false);
    }
    layout.reals.iter().for_each(|operand| operand.write(team, results));
    layout.pivots.iter().for_each(|operand| operand.write(team, results));
    Ok(true)
}

fn check_room<T>(
    layout: &Layout<T>,
    bytes: usize,
    pool: &Pool,
    devices: &[usize],
) -> Result<(), Fault> {
    if devices.iter().all(|&device| bytes > pool.devices[device].limits.largest_arena) {
        return Err(Fault::Memory(
            "a LAPACK call needs more device memory than is free or ferroblas.gpu.memory allows"
                .into(),
        ));
    }
    if layout.reals.iter().any(|operand| operand.tile.rows * size_of::<T>() > pool.buffer_bytes) {
        return Err(Fault::Memory(
            "a column of a LAPACK call is longer than the staging buffers that ferroblas.scratch allows".into(),
        ));
    }
    Ok(())
}

/// Whether a device can be trusted with input of this largest magnitude.
fn is_tame(shape: Shape, largest: f64) -> bool {
    let smallest = match shape.precision {
        Precision::Single => f64::from(f32::MIN_POSITIVE / f32::EPSILON),
        Precision::Double => f64::MIN_POSITIVE / f64::EPSILON,
    }
    .sqrt();
    match shape.routine {
        // LAPACK rescales a matrix outside this range, and cuSOLVER does not promise to.
        Routine::Syev | Routine::Gesvd => {
            largest == 0.0 || (smallest..=1.0 / smallest).contains(&largest)
        }
        // With NaN, a pivot may lie outside the matrix.
        _ => largest.is_finite(),
    }
}

/// Returns whether `results` holds an answer.
///
/// # Safety
/// The lane's arena must hold the layout, and `workspace` bytes after it.
unsafe fn solve<T: Real>(
    layout: &Layout<T>,
    workspace: usize,
    link: &mut Link<usize>,
    results: &mut [u8],
) -> Result<bool, Fault> {
    link.largest = Some(Largest::default());
    for Placed { matrix, role, tile, .. } in &layout.reals {
        if let Some(part) = role.read {
            // SAFETY: the caller's promise.
            unsafe { link.upload(*matrix, part, *tile) }?;
        }
    }
    let largest = link.largest.take().map_or(0.0, |largest| largest.get());
    let tame = is_tame(layout.on_device.shape(T::PRECISION), largest);
    let solved = link.lane.with(|lane| {
        lane.finish()?;
        // This may be another device than the one that was first asked.
        let needed = lane.workspace(T::PRECISION, &layout.on_device)?;
        if !tame || needed.is_none_or(|needed| needed > workspace) {
            return Ok(false);
        }
        // SAFETY: the layout's parts are disjoint.
        let info = unsafe { lane.solve(T::PRECISION, &layout.on_device, layout.device_bytes) }?;
        lane.finish()?;
        match info {
            ..0 => Err(Fault::Device(format!("its LAPACK refused argument {}", -i64::from(info)))),
            _ => Ok(info == 0),
        }
    })?;
    if solved {
        // SAFETY: the caller's promise.
        unsafe {
            layout.reals.iter().try_for_each(|operand| operand.request(link))?;
            layout.pivots.iter().try_for_each(|operand| operand.request(link))?;
        }
        let team = link.team;
        let mut gather = |at: usize, bytes: &[u8]| {
            let pieces = results[at..].chunks_mut(PIECE_BYTES).zip(bytes.chunks(PIECE_BYTES));
            team.for_each(team.threads, pieces, |(to, from)| {
                to[..from.len()].copy_from_slice(from)
            });
        };
        while link.receive(&mut gather)? {}
    }
    Ok(solved)
}
