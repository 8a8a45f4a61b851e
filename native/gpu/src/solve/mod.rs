//! LAPACK on one device: upload, solve, download, and only then write.
//!
//! A factorisation overwrites its input and cannot be resumed halfway. So the result is held aside
//! until its last byte has arrived, and a fault at any point leaves the caller's arrays as they were.
//! It is held in scratch if that has room, and otherwise in a [spare](Array::spare) array.

mod layout;

use crate::link::{Largest, Link};
use crate::pool::{Demand, DevicePool, Terms};
use crate::staging_threads::CallThreads;
use crate::{
    Array, ArrayMatrix, Block, Fault, Lapack, Outcome, Precision, Real, Routine, Shape, Slice,
};
use ferroblas_scratch::POOL;
use layout::{Layout, Placed, Section};

/// Runs a call on matrices that are not empty.
pub(crate) fn run<T: Real>(
    call: &Lapack<ArrayMatrix<T>, ArrayMatrix<i32>>,
    pool: &DevicePool,
    candidates: &[usize],
    terms: Terms,
    call_threads: CallThreads,
) -> Outcome {
    match attempt(call, pool, candidates, Terms { devices: 1, ..terms }, call_threads) {
        Ok(true) => Outcome::Done,
        Ok(false) => Outcome::Declined,
        Err(fault) => Outcome::Abandoned(fault),
    }
}

fn attempt<T: Real>(
    call: &Lapack<ArrayMatrix<T>, ArrayMatrix<i32>>,
    pool: &DevicePool,
    candidates: &[usize],
    terms: Terms,
    call_threads: CallThreads,
) -> Result<bool, Fault> {
    let layout = &Layout::of(call, pool.buffer_bytes);
    let reservation_with = |bytes| {
        let mut reservation = pool.take(&Demand::exactly(bytes, candidates, terms))?.pop();
        reservation
            .as_mut()
            .map_or(Ok(()), |reservation| reservation.prepare(bytes))
            .map(|()| reservation)
    };
    // A lane must say how much memory to ask for, and to wait while holding one could deadlock.
    let Some(mut reservation) = reservation_with(0)? else { return Ok(false) };
    let ask = |link: &mut Link<()>| {
        link.lane.with(|lane| lane.workspace(T::PRECISION, &layout.on_device))
    };
    let Some(workspace) = reservation.run(call_threads, ask)? else { return Ok(false) };
    drop(reservation);
    let bytes = layout.device_bytes.saturating_add(workspace);
    check_room(layout, bytes, pool, candidates)?;
    let Some(mut reservation) = reservation_with(bytes)? else { return Ok(false) };

    let mut lease = POOL.lease(layout.held_reals * size_of::<T>());
    let reals: Box<dyn Array<T>> = match &mut lease {
        // SAFETY: a lease is page-aligned, and any bits are a real.
        Some(lease) => Box::new(Slice::new(unsafe { lease.bytes().align_to_mut() }.1)),
        None => call.a().array.spare(layout.held_reals).ok_or_else(no_room_to_hold)?,
    };
    let mut pivots = vec![0; layout.held_pivots];
    let pivots = Slice::new(&mut pivots);
    // SAFETY: the arena has `bytes` bytes.
    let answered = reservation.run(call_threads, |link| unsafe {
        Ok(solve(layout, workspace, link)? && download(layout, link, &*reals, &pivots)?)
    })?;
    drop(reservation);
    if answered {
        layout.reals.iter().for_each(|operand| operand.write(call_threads, &*reals));
        layout.pivots.iter().for_each(|operand| operand.write(call_threads, &pivots));
    }
    Ok(answered)
}

fn no_room_to_hold() -> Fault {
    Fault::Memory(
        "a LAPACK result from the GPU fits neither in ferroblas.scratch nor in half of the free heap"
            .into(),
    )
}

fn check_room<T>(
    layout: &Layout<T>,
    bytes: usize,
    pool: &DevicePool,
    devices: &[usize],
) -> Result<(), Fault> {
    if devices.iter().all(|&device| bytes > pool.devices[device].limits.largest_arena) {
        return Err(Fault::Memory(
            "a LAPACK call needs more device memory than is free or ferroblas.gpu.memory allows"
                .into(),
        ));
    }
    if !layout.reals.iter().all(Placed::can_be_staged) {
        return Err(Fault::Memory(
            "a triangle's column is longer than the staging buffers that ferroblas.scratch allows"
                .into(),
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

/// Returns whether the device holds an answer.
///
/// # Safety
/// The lane's arena must hold the layout, and `workspace` bytes after it.
unsafe fn solve<T: Real>(
    layout: &Layout<T>,
    workspace: usize,
    link: &mut Link<Section>,
) -> Result<bool, Fault> {
    link.largest = Some(Largest::default());
    // SAFETY: the caller's promise.
    layout.reals.iter().try_for_each(|operand| unsafe { operand.upload(link) })?;
    let largest = link.largest.take().map_or(0.0, |largest| largest.get());
    let tame = is_tame(layout.on_device.shape(T::PRECISION), largest);
    link.lane.with(|lane| {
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
    })
}

/// Returns whether the result is finite: a device reports no overflow, and LAPACK may avoid it.
///
/// # Safety
/// The lane's arena must hold the layout.
unsafe fn download<T: Real>(
    layout: &Layout<T>,
    link: &mut Link<Section>,
    reals: &dyn Array<T>,
    pivots: &dyn Array<i32>,
) -> Result<bool, Fault> {
    let largest = Largest::default();
    let note = |block: &Block, piece: &[T]| {
        block.runs().for_each(|run| largest.note(&piece[run.in_buffer..][..run.len]))
    };
    // SAFETY: the caller's promise.
    unsafe {
        layout.reals.iter().try_for_each(|operand| operand.download(link, reals, note))?;
        layout.pivots.iter().try_for_each(|operand| operand.download(link, pivots, |_, _| ()))?;
    }
    Ok(largest.get().is_finite())
}
