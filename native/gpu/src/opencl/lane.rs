//! Copies and routines on one OpenCL queue.
//!
//! OpenCL leaves it undefined what two queues do to one buffer at once. So a lane's three queues are
//! one, which runs in order while the host stages the next tiles; other lanes overlap with it.
//! Tiles are offsets in one buffer: PoCL 7.1 aborts the process over short-lived sub-buffers.

use super::api::{Handle, Status, check, created};
use super::clblast::BufferMatrix;
use super::device::Context;
use crate::cpu::{self, Raw};
use crate::device::{DeviceTile, Lane, Mark, Queue};
use crate::{Fault, Level3, Op, Precision, Real, Routine};
use cl3::command_queue as commands;
use cl3::event::{release_event, wait_for_events};
use cl3::memory::{
    CL_MAP_READ, CL_MAP_WRITE, CL_MEM_READ_WRITE, create_buffer, release_mem_object,
};
use cl3::types::{CL_BLOCKING, CL_NON_BLOCKING, cl_command_queue, cl_event};
use std::collections::VecDeque;
use std::ptr::{null, null_mut};
use std::sync::Arc;

pub struct OpenClLane {
    context: Arc<Context>,
    queue: Handle,
    arena: Option<Buffer>,
    /// An event for each command whose end we have not seen, oldest first. Only its event tells that
    /// a command has failed: PoCL's `clFinish` succeeds regardless.
    pending: VecDeque<Handle>,
    /// How many commands have left `pending`.
    ended: usize,
    /// For each mark, how many commands came before it.
    marks: Vec<usize>,
}

/// OpenCL keeps a released buffer until the commands that use it have ended.
struct Buffer(Handle, &'static super::Runtime);

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: we hold one reference.
        _ = self.1.call(|| unsafe { release_mem_object(self.0.0) });
    }
}

impl OpenClLane {
    pub fn open(context: Arc<Context>) -> Result<Self, Fault> {
        // SAFETY: the context is the device's.
        let made = context.runtime.call(|| unsafe {
            commands::create_command_queue(context.handle.0, context.device.0, 0)
        });
        let queue = created("clCreateCommandQueue", made)?;
        let (pending, marks) = Default::default();
        Ok(Self { context, queue, arena: None, pending, ended: 0, marks })
    }

    fn arena(&self) -> Handle {
        self.arena.as_ref().expect("an arena is reserved").0
    }

    /// Starts the command that `add` puts on the queue, and keeps its event.
    fn submit(
        &mut self,
        add: impl FnOnce(Handle, &mut Handle) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.context.runtime.call(|| {
            let mut event = Handle::NULL;
            add(self.queue, &mut event)?;
            // CLBlast's `trsm` waits for its own commands, and gives no event.
            self.pending.extend((event != Handle::NULL).then_some(event));
            check("clFlush", commands::flush(self.queue.0))
        })
    }

    /// As `submit`, for one of OpenCL's own functions.
    fn enqueue(
        &mut self,
        function: &str,
        add: impl FnOnce(cl_command_queue) -> Result<cl_event, Status>,
    ) -> Result<(), Fault> {
        self.submit(|queue, event| {
            check(function, add(queue.0)).map(|added| *event = Handle(added))
        })
    }

    /// Waits for each of the first `count` commands, even after one has failed.
    fn wait_for(&mut self, count: usize) -> Result<(), Fault> {
        let due = count.saturating_sub(self.ended);
        self.ended += due;
        let events = self.pending.drain(..due);
        self.context.runtime.call(|| {
            let mut outcome = Ok(());
            for event in events {
                outcome = outcome.and(check("clWaitForEvents", wait_for_events(&[event.0])));
                // SAFETY: we hold one reference to the event.
                _ = unsafe { release_event(event.0) };
            }
            outcome
        })
    }

    fn submitted(&self) -> usize {
        self.ended + self.pending.len()
    }

    fn allocate(&self, bytes: usize) -> Result<Buffer, Fault> {
        let Context { runtime, handle, .. } = *self.context;
        // SAFETY: no host memory is given.
        let made = runtime
            .call(|| unsafe { create_buffer(handle.0, CL_MEM_READ_WRITE, bytes, null_mut()) });
        Ok(Buffer(created("clCreateBuffer", made)?, runtime))
    }

    /// Each side is a buffer and a byte in it.
    fn copy(
        &mut self,
        from: (Handle, usize),
        to: (Handle, usize),
        bytes: usize,
    ) -> Result<(), Fault> {
        // SAFETY: OpenCL checks the regions.
        self.enqueue("clEnqueueCopyBuffer", |queue| unsafe {
            commands::enqueue_copy_buffer(queue, from.0.0, to.0.0, from.1, to.1, bytes, 0, null())
        })
    }

    /// # Safety
    /// The operands must have the call's sizes.
    unsafe fn launch(
        &mut self,
        precision: Precision,
        call: &Level3<BufferMatrix>,
    ) -> Result<(), Fault> {
        let context = self.context.clone();
        context.compiling_once((Routine::of(call.op), precision), || {
            // SAFETY: the caller's promise.
            self.submit(|queue, event| unsafe {
                context.runtime.blast.enqueue(queue, precision, call, event)
            })
        })
    }

    /// Runs `work` on a tile in host memory, once the queue has come to this point.
    fn mapped<T, R>(
        &mut self,
        tile: DeviceTile,
        access: u64,
        work: impl FnOnce(&mut Self, *mut [T]) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let (arena, count) = (self.arena(), tile.rows * tile.columns);
        let (queue, offset, bytes) = (self.queue, tile.offset, count * size_of::<T>());
        let mut start = null_mut();
        // SAFETY: OpenCL checks the region, and we hold the one reference to the event.
        let mapping = self.context.runtime.call(|| unsafe {
            commands::enqueue_map_buffer(
                queue.0,
                arena.0,
                CL_BLOCKING,
                access,
                offset,
                bytes,
                &mut start,
                0,
                null(),
            )
            .map(|ended| _ = release_event(ended))
        });
        check("clEnqueueMapBuffer", mapping)?;
        let result = work(self, std::ptr::slice_from_raw_parts_mut(start.cast(), count));
        // SAFETY: this is the pointer that mapping gave.
        self.enqueue("clEnqueueUnmapMemObject", |queue| unsafe {
            commands::enqueue_unmap_mem_object(queue, arena.0, start, 0, null())
        })?;
        result
    }

    /// Computes a tile of `trmm` or `trsm` on the CPU if CLBlast would depart from BLAS on it, and
    /// says whether it did. CLBlast multiplies by the zeros of the other triangle, which spreads NaN
    /// and infinity to elements that they do not affect. It also takes a zero pivot for one.
    fn settled_on_cpu<T: Real>(&mut self, call: &Level3<DeviceTile>) -> Result<bool, Fault> {
        let solves = matches!(call.op, Op::Trsm(_));
        // Each fold is over the whole slice, since an early exit would keep it from being vectorised.
        let finite = |tile: &[T]| tile.iter().fold(true, |all, &x| all & x.into().is_finite());
        let invertible = |&x: &T| T::from_f64(1.0 / x.into()).into().is_finite();
        self.mapped(call.a, CL_MAP_READ, |lane, a: *mut [T]| {
            // SAFETY: the tile is mapped, and nothing writes to it.
            let triangle = unsafe { &*a };
            let regular = call.alpha.is_finite()
                && finite(triangle)
                && (!solves || triangle.iter().step_by(call.k + 1).all(invertible))
                // SAFETY: as above.
                && lane.mapped(call.c, CL_MAP_READ, |_, b| Ok(finite(unsafe { &*b })))?;
            if regular {
                return Ok(false);
            }
            lane.mapped(call.c, CL_MAP_READ | CL_MAP_WRITE, |lane, b: *mut [T]| {
                let a = Raw { start: a.cast(), ld: call.a.rows };
                let call = call.on(a, a, Raw { start: b.cast(), ld: call.c.rows });
                // SAFETY: both tiles are mapped, and have the call's sizes.
                unsafe { cpu::compute(lane.context.cpu, T::PRECISION, &call) };
                Ok(true)
            })
        })
    }
}

impl Lane for OpenClLane {
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        self.arena = None;
        self.arena = (bytes > 0).then(|| self.allocate(bytes)).transpose()?;
        Ok(())
    }

    unsafe fn upload(&mut self, from: *const [u8], offset: usize) -> Result<(), Fault> {
        let (arena, bytes) = (self.arena(), from.len());
        // SAFETY: the caller's promise.
        self.enqueue("clEnqueueWriteBuffer", |queue| unsafe {
            commands::enqueue_write_buffer(
                queue,
                arena.0,
                CL_NON_BLOCKING,
                offset,
                bytes,
                from.cast(),
                0,
                null(),
            )
        })
    }

    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault> {
        let (arena, bytes) = (self.arena(), to.len());
        // SAFETY: the caller's promise.
        self.enqueue("clEnqueueReadBuffer", |queue| unsafe {
            commands::enqueue_read_buffer(
                queue,
                arena.0,
                CL_NON_BLOCKING,
                offset,
                bytes,
                to.cast(),
                0,
                null(),
            )
        })
    }

    unsafe fn compute(
        &mut self,
        precision: Precision,
        call: &Level3<DeviceTile>,
    ) -> Result<(), Fault> {
        let arena = self.arena();
        let [a, b, c] = [call.a, call.b, call.c].map(|tile| BufferMatrix {
            buffer: arena,
            offset: tile.offset / precision.bytes(),
            ld: tile.rows,
        });
        if !matches!(call.op, Op::Trmm(_) | Op::Trsm(_)) {
            // SAFETY: the caller's promise.
            return unsafe { self.launch(precision, &call.on(a, b, c)) };
        }
        let settled = match precision {
            Precision::Single => self.settled_on_cpu::<f32>(call)?,
            Precision::Double => self.settled_on_cpu::<f64>(call)?,
        };
        if settled {
            return Ok(());
        }
        // These two make a copy of B's whole buffer up to its end, so it gets one of its own.
        let bytes = call.m * call.n * precision.bytes();
        let own = self.allocate(bytes)?;
        self.copy((arena, call.c.offset), (own.0, 0), bytes)?;
        // SAFETY: the caller's promise, and the copy is of the whole tile.
        unsafe {
            self.launch(precision, &call.on(a, b, BufferMatrix { buffer: own.0, offset: 0, ..c }))
        }?;
        self.copy((own.0, 0), (arena, call.c.offset), bytes)
    }

    fn record(&mut self, _: Queue, Mark(mark): Mark) -> Result<(), Fault> {
        self.marks.resize(self.marks.len().max(mark + 1), 0);
        self.marks[mark] = self.submitted();
        Ok(())
    }

    fn wait(&mut self, Mark(mark): Mark) -> Result<(), Fault> {
        self.wait_for(self.marks[mark])
    }

    /// The one queue runs in order, so waiting for an upload has seen all before it end.
    fn has_reached(&mut self, Mark(mark): Mark) -> Result<bool, Fault> {
        Ok(self.marks[mark] <= self.ended)
    }

    fn finish(&mut self) -> Result<(), Fault> {
        let waited = self.wait_for(self.submitted());
        // A routine that failed halfway has left commands whose events we never got.
        let finished = self.context.runtime.call(|| commands::finish(self.queue.0));
        waited.and(check("clFinish", finished))
    }
}

impl Drop for OpenClLane {
    fn drop(&mut self) {
        if let Err(fault) = self.finish() {
            log::debug!("closing an OpenCL queue: {fault}");
        }
        // SAFETY: we hold one reference.
        _ = self.context.runtime.call(|| unsafe { commands::release_command_queue(self.queue.0) });
    }
}
