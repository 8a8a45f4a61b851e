//! Tiles in host memory, which NVBLAS moves to its devices itself.
//!
//! NVBLAS's routines return nothing, whatever happens. So each runs on a spare tile, and its result
//! is taken over only when `audit` has found it complete.

use super::audit;
use super::session::Session;
use crate::cpu::{self, Raw};
use crate::device::{DeviceTile, Lane};
use crate::{Fault, Level3, Op, Precision, Real, Routine};
use ferroblas_backends::Library;
use ferroblas_scratch::{Lease, POOL};
use std::{ptr, slice};

pub struct NvblasLane {
    session: &'static Session,
    cpu: Option<&'static Library>,
    arena: Option<Lease<'static>>,
    spare: Option<Lease<'static>>,
}

impl NvblasLane {
    pub fn new(session: &'static Session, cpu: Option<&'static Library>) -> Self {
        Self { session, cpu, arena: None, spare: None }
    }

    fn at(&mut self, offset: usize) -> *mut u8 {
        self.arena.as_mut().expect("an arena is reserved").as_mut_ptr::<u8>().wrapping_add(offset)
    }

    /// Room for `bytes`. That from `reserve` holds any tile of an arena with three or more.
    fn spare(&mut self, bytes: usize) -> Result<*mut u8, Fault> {
        if self.spare.as_mut().is_none_or(|spare| spare.bytes().len() < bytes) {
            self.spare = None;
            self.spare = Some(lease(bytes)?);
        }
        Ok(self.spare.as_mut().expect("it was just leased").as_mut_ptr())
    }

    /// # Safety
    /// The tiles lie in the arena, have the call's sizes, and hold `T`.
    unsafe fn run<T: Real>(&mut self, call: &Level3<DeviceTile>) -> Result<(), Fault> {
        let count = call.m * call.n;
        let spare = Raw { start: self.spare(count * size_of::<T>())?, ld: call.m };
        let [a, b, c] =
            [call.a, call.b, call.c].map(|tile| Raw { start: self.at(tile.offset), ld: tile.rows });
        let elements =
            |matrix: Raw, count| ptr::slice_from_raw_parts_mut(matrix.start.cast(), count);
        let input = |matrix, tile: DeviceTile| elements(matrix, tile.rows * tile.columns);
        let (output, result): (*mut [T], *mut [T]) = (elements(c, count), elements(spare, count));
        let in_place = matches!(call.op, Op::Trmm(_) | Op::Trsm(_));
        let name = Routine::of(call.op).name(T::PRECISION);
        let fault = |what| {
            let fault = Fault::Device(format!("NVBLAS's {name} {what}"));
            Err(fault.for_lack_of_room_if(self.session.has_a_full_device()))
        };

        // SAFETY: the tiles lie in the arena and the output overlaps no input, by the caller's
        // promise. The spare is apart from all of them, and no reference is held across a call.
        unsafe {
            if in_place {
                (*result).copy_from_slice(&*output);
            } else {
                (*result).fill(audit::unwritten());
            }
            // With beta zero, what NVBLAS has not written stays recognisable.
            self.session.call(T::PRECISION, &Level3 { beta: 0.0, ..call.on(a, b, spare) });
            if !in_place && audit::has_unwritten(call.op, call.m, &*result) {
                return fault("left its result unwritten");
            }
            let operands = call.on(&*input(a, call.a), &*input(b, call.b), &*output);
            let plausible = audit::is_plausible(&operands, &*result);
            if !in_place && call.beta != 0.0 {
                for (new, &old) in (*result).iter_mut().zip(&*output) {
                    *new = T::from_f64((*new).into() + call.beta * old.into());
                }
            }
            if plausible {
                (*output).copy_from_slice(&*result);
                return Ok(());
            }
            // Rounding and non-finite input can fail the audit too, so the CPU computes the tile
            // for comparison.
            cpu::compute(self.cpu, T::PRECISION, &call.on(a, b, c));
            if audit::differs(call.op, call.m, &*output, &*result) {
                return fault("left its result unwritten or wrong");
            }
        }
        Ok(())
    }
}

impl Lane for NvblasLane {
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        (self.arena, self.spare) = (None, None);
        if bytes > 0 {
            (self.arena, self.spare) = (Some(lease(bytes)?), Some(lease(bytes / 3)?));
        }
        Ok(())
    }

    unsafe fn upload(&mut self, from: *const [u8], offset: usize) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts_mut(self.at(offset), from.len()).copy_from_slice(&*from) };
        Ok(())
    }

    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { (*to).copy_from_slice(slice::from_raw_parts(self.at(offset), to.len())) };
        Ok(())
    }

    unsafe fn compute(
        &mut self,
        precision: Precision,
        call: &Level3<DeviceTile>,
    ) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe {
            match precision {
                Precision::Single => self.run::<f32>(call),
                Precision::Double => self.run::<f64>(call),
            }
        }
    }
}

fn lease(bytes: usize) -> Result<Lease<'static>, Fault> {
    let full = || Fault::Memory("NVBLAS's tiles do not fit under ferroblas.scratch".into());
    POOL.lease(bytes).ok_or_else(full)
}
