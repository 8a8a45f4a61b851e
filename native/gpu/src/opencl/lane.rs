//! Copies and routines on one OpenCL queue.
//!
//! OpenCL leaves it undefined what two queues do to one buffer at once. So a lane's three queues are
//! one, which runs in order while the host stages the next tiles; other lanes overlap with it.
//! Tiles are offsets in one buffer: PoCL 7.1 aborts the process over short-lived sub-buffers.

use super::api::{self, Api, Handle, check, created};
use super::clblast::BufferMatrix;
use super::device::Context;
use crate::cpu::{self, Raw};
use crate::device::{Lane, Mark, Queue, Tile};
use crate::{Fault, Level3, Op, Precision, Real, Routine};
use std::collections::VecDeque;
use std::ptr::{null, null_mut};
use std::sync::Arc;

const BLOCKING: u32 = 1;
const QUEUED: u32 = 0;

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
        self.1.call(|cl| unsafe { (cl.release_buffer)(self.0) });
    }
}

impl OpenClLane {
    pub fn open(context: Arc<Context>) -> Result<Self, Fault> {
        // SAFETY: the context is the device's.
        let queue = context.runtime.call(|cl| {
            created("clCreateCommandQueue", |status| unsafe {
                (cl.create_queue)(context.handle, context.device, 0, status)
            })
        })?;
        let (pending, marks) = Default::default();
        Ok(Self { context, queue, arena: None, pending, ended: 0, marks })
    }

    fn arena(&self) -> Handle {
        self.arena.as_ref().expect("an arena is reserved").0
    }

    /// Starts the command that `add` puts on the queue, and keeps its event.
    fn submit(
        &mut self,
        add: impl FnOnce(&Api, Handle, &mut Handle) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.context.runtime.call(|cl| {
            let mut event = Handle::NULL;
            add(cl, self.queue, &mut event)?;
            // CLBlast's `trsm` waits for its own commands, and gives no event.
            self.pending.extend((event != Handle::NULL).then_some(event));
            // SAFETY: the queue is ours.
            check("clFlush", unsafe { (cl.flush)(self.queue) })
        })
    }

    /// Waits for each of the first `count` commands, even after one has failed.
    fn wait_for(&mut self, count: usize) -> Result<(), Fault> {
        let due = count.saturating_sub(self.ended);
        self.ended += due;
        let events = self.pending.drain(..due);
        self.context.runtime.call(|cl| {
            let mut outcome = Ok(());
            for event in events {
                // SAFETY: we hold one reference to the event.
                unsafe {
                    outcome = outcome.and(check("clWaitForEvents", (cl.wait)(1, &event)));
                    (cl.release_event)(event);
                }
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
        let buffer = runtime.call(|cl| {
            created("clCreateBuffer", |status| unsafe {
                (cl.create_buffer)(handle, api::READ_WRITE, bytes, null_mut(), status)
            })
        })?;
        Ok(Buffer(buffer, runtime))
    }

    /// Each side is a buffer and a byte in it.
    fn copy(
        &mut self,
        from: (Handle, usize),
        to: (Handle, usize),
        bytes: usize,
    ) -> Result<(), Fault> {
        // SAFETY: OpenCL checks the regions.
        self.submit(|cl, queue, event| unsafe {
            let status = (cl.copy)(queue, from.0, to.0, from.1, to.1, bytes, 0, null(), event);
            check("clEnqueueCopyBuffer", status)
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
            self.submit(|_, queue, event| unsafe {
                context.runtime.blast.enqueue(queue, precision, call, event)
            })
        })
    }

    /// Runs `work` on a tile in host memory, once the queue has come to this point.
    fn mapped<T, R>(
        &mut self,
        tile: Tile,
        access: u64,
        work: impl FnOnce(&mut Self, *mut [T]) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let (arena, count) = (self.arena(), tile.rows * tile.columns);
        let (queue, offset, bytes) = (self.queue, tile.offset, count * size_of::<T>());
        // SAFETY: OpenCL checks the region.
        let start = self.context.runtime.call(|cl| {
            created("clEnqueueMapBuffer", |status| unsafe {
                (cl.map)(
                    queue,
                    arena,
                    BLOCKING,
                    access,
                    offset,
                    bytes,
                    0,
                    null(),
                    null_mut(),
                    status,
                )
            })
        })?;
        let result = work(self, std::ptr::slice_from_raw_parts_mut(start.cast(), count));
        // SAFETY: this is the pointer that mapping gave.
        self.submit(|cl, queue, event| unsafe {
            check("clEnqueueUnmapMemObject", (cl.unmap)(queue, arena, start, 0, null(), event))
        })?;
        result
    }

    /// Computes a tile of `trmm` or `trsm` on the CPU if CLBlast would depart from BLAS on it, and
    /// says whether it did. CLBlast multiplies by the zeros of the other triangle, which spreads NaN
    /// and infinity to elements that they do not affect. It also takes a zero pivot for one.
    fn settled_on_cpu<T: Real>(&mut self, call: &Level3<Tile>) -> Result<bool, Fault> {
        let solves = matches!(call.op, Op::Trsm(_));
        // Each fold is over the whole slice, since an early exit would keep it from being vectorised.
        let finite = |tile: &[T]| tile.iter().fold(true, |all, &x| all & x.into().is_finite());
        let invertible = |&x: &T| T::from_f64(1.0 / x.into()).into().is_finite();
        self.mapped(call.a, api::MAP_READ, |lane, a: *mut [T]| {
            // SAFETY: the tile is mapped, and nothing writes to it.
            let triangle = unsafe { &*a };
            let regular = call.alpha.is_finite()
                && finite(triangle)
                && (!solves || triangle.iter().step_by(call.k + 1).all(invertible))
                // SAFETY: as above.
                && lane.mapped(call.c, api::MAP_READ, |_, b| Ok(finite(unsafe { &*b })))?;
            if regular {
                return Ok(false);
            }
            lane.mapped(call.c, api::MAP_READ | api::MAP_WRITE, |lane, b: *mut [T]| {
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
        self.submit(|cl, queue, event| unsafe {
            let status =
                (cl.write)(queue, arena, QUEUED, offset, bytes, from.cast(), 0, null(), event);
            check("clEnqueueWriteBuffer", status)
        })
    }

    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault> {
        let (arena, bytes) = (self.arena(), to.len());
        // SAFETY: the caller's promise.
        self.submit(|cl, queue, event| unsafe {
            let status =
                (cl.read)(queue, arena, QUEUED, offset, bytes, to.cast(), 0, null(), event);
            check("clEnqueueReadBuffer", status)
        })
    }

    unsafe fn compute(&mut self, precision: Precision, call: &Level3<Tile>) -> Result<(), Fault> {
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
        let commands = self.wait_for(self.submitted());
        // A routine that failed halfway has left commands whose events we never got.
        // SAFETY: the queue is ours.
        let status = self.context.runtime.call(|cl| unsafe { (cl.finish)(self.queue) });
        commands.and(check("clFinish", status))
    }
}

impl Drop for OpenClLane {
    fn drop(&mut self) {
        if let Err(fault) = self.finish() {
            log::debug!("closing an OpenCL queue: {fault}");
        }
        // SAFETY: we hold one reference.
        self.context.runtime.call(|cl| unsafe { (cl.release_queue)(self.queue) });
    }
}
