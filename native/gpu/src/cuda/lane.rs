//! Three streams, their events, the libraries' handles and one allocation.

use super::blas::{self, Blas};
use super::driver::{self, Context, call};
use super::driver_library::{Status, functions};
use super::functions::{Handle, Pointer};
use super::solver::Solver;
use crate::device::{DeviceTile, Lane, Mark, Queue};
use crate::{Fault, Lapack, Level3, Precision};
use std::ptr;
use std::sync::Arc;

/// Without it a stream would wait for whatever other code puts on the default stream.
const STREAM_NON_BLOCKING: u32 = 1;
/// Events that keep no time are the cheapest to record and to wait for.
const EVENT_DISABLE_TIMING: u32 = 2;

const HAS_HANDLE: &str = "an open lane has a cuBLAS handle";

pub(super) struct CudaLane {
    context: Arc<Context>,
    /// By `Queue`.
    streams: Vec<Handle>,
    /// By `Mark`.
    events: Vec<Handle>,
    /// Zero if there is none.
    arena: Pointer,
    blas: Option<Blas>,
    /// Made at the first LAPACK call, since many programs have none.
    solver: Option<Solver>,
}

// SAFETY: handles belong to a context and not to a thread, and a lane has one user at a time.
unsafe impl Send for CudaLane {}

impl CudaLane {
    pub fn open(context: &Arc<Context>, library: &Arc<blas::Library>) -> Result<Self, Fault> {
        let _current = context.enter()?;
        let (context, streams, events) = (Arc::clone(context), Vec::new(), Vec::new());
        let mut lane = Self { context, streams, events, arena: 0, blas: None, solver: None };
        for _ in [Queue::Upload, Queue::Compute, Queue::Download] {
            let mut stream = ptr::null_mut();
            // SAFETY: it writes one handle.
            unsafe { call!(cuStreamCreate(&mut stream, STREAM_NON_BLOCKING)) }?;
            lane.streams.push(stream);
        }
        lane.blas = Some(Blas::new(library, lane.stream(Queue::Compute))?);
        Ok(lane)
    }

    fn stream(&self, queue: Queue) -> Handle {
        self.streams[queue as usize]
    }

    /// Runs calls into the libraries. They load their kernels at the first launch, and if there is
    /// no room for that, report it as any other failure.
    fn with_libraries<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let _current = self.context.enter()?;
        work(self).map_err(|fault| fault.for_lack_of_room_if(self.context.is_nearly_full()))
    }

    fn solver(&mut self) -> Result<(&mut Solver, &Blas), Fault> {
        let solver = match self.solver.take() {
            Some(solver) => solver,
            None => Solver::new(self.stream(Queue::Compute))?,
        };
        Ok((self.solver.insert(solver), self.blas.as_ref().expect(HAS_HANDLE)))
    }

    fn free_arena(&mut self) -> Result<(), Fault> {
        match std::mem::take(&mut self.arena) {
            0 => Ok(()),
            // SAFETY: the queues are empty, or the device is lost.
            arena => unsafe { call!(cuMemFree_v2(arena)) },
        }
    }
}

impl Lane for CudaLane {
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        self.free_arena()?;
        if bytes > 0 {
            let mut arena = 0;
            // SAFETY: it writes one address.
            unsafe { call!(cuMemAlloc_v2(&mut arena, bytes)) }?;
            self.arena = arena;
        }
        Ok(())
    }

    unsafe fn upload(&mut self, from: *const [u8], offset: usize) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        let (to, stream) = (self.arena + offset as u64, self.stream(Queue::Upload));
        // SAFETY: the caller's promise.
        unsafe { call!(cuMemcpyHtoDAsync_v2(to, from.cast(), from.len(), stream)) }
    }

    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        let (from, stream) = (self.arena + offset as u64, self.stream(Queue::Download));
        // SAFETY: the caller's promise.
        unsafe { call!(cuMemcpyDtoHAsync_v2(to.cast(), from, to.len(), stream)) }
    }

    unsafe fn compute(
        &mut self,
        precision: Precision,
        call: &Level3<DeviceTile>,
    ) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        self.with_libraries(|lane| unsafe {
            lane.blas.as_ref().expect(HAS_HANDLE).queue(precision, call, lane.arena)
        })
    }

    fn record(&mut self, queue: Queue, mark: Mark) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        while self.events.len() <= mark.0 {
            let mut event = ptr::null_mut();
            // SAFETY: it writes one handle.
            unsafe { call!(cuEventCreate(&mut event, EVENT_DISABLE_TIMING)) }?;
            self.events.push(event);
        }
        // SAFETY: both are this context's.
        unsafe { call!(cuEventRecord(self.events[mark.0], self.stream(queue))) }
    }

    fn hold(&mut self, queue: Queue, mark: Mark) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        // SAFETY: both are this context's.
        unsafe { call!(cuStreamWaitEvent(self.stream(queue), self.events[mark.0], 0)) }
    }

    /// A kernel's fault spoils its context, so this reports one on any stream.
    fn wait(&mut self, mark: Mark) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        // SAFETY: it is this context's.
        unsafe { call!(cuEventSynchronize(self.events[mark.0])) }
    }

    fn has_reached(&mut self, mark: Mark) -> Result<bool, Fault> {
        let _current = self.context.enter()?;
        // SAFETY: it is this context's.
        match unsafe { (functions().cuEventQuery)(self.events[mark.0]) } {
            Status::NOT_READY => Ok(false),
            status => driver::check("cuEventQuery", status).map(|()| true),
        }
    }

    fn finish(&mut self) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        let mut result = Ok(());
        for &stream in &self.streams {
            // SAFETY: it is this context's.
            result = result.and(unsafe { call!(cuStreamSynchronize(stream)) });
        }
        result
    }

    fn workspace(
        &mut self,
        precision: Precision,
        call: &Lapack<DeviceTile>,
    ) -> Result<Option<usize>, Fault> {
        self.with_libraries(|lane| lane.solver()?.0.workspace(precision, call))
    }

    unsafe fn solve(
        &mut self,
        precision: Precision,
        call: &Lapack<DeviceTile>,
        workspace: usize,
    ) -> Result<i32, Fault> {
        let arena = self.arena;
        self.with_libraries(|lane| {
            let (solver, blas) = lane.solver()?;
            // SAFETY: the caller's promise.
            unsafe { solver.solve(blas, precision, call, arena, workspace) }
        })
    }
}

impl Drop for CudaLane {
    fn drop(&mut self) {
        let handles = (self.solver.take(), self.blas.take());
        let Ok(_current) = self.context.enter() else {
            // They end with the context.
            return std::mem::forget(handles);
        };
        drop(handles);
        _ = self.free_arena();
        // SAFETY: none is used again, and the driver keeps each until its work is over.
        unsafe {
            self.events.iter().for_each(|&event| _ = call!(cuEventDestroy_v2(event)));
            self.streams.iter().for_each(|&stream| _ = call!(cuStreamDestroy_v2(stream)));
        }
    }
}
