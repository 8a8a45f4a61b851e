//! A device in memory whose queues run in any order that the marks allow, and often as late.

use ferroblas_gpu::cpu::CpuLane;
use ferroblas_gpu::device::{ALIGNMENT, Device, DeviceTile, Lane, Limits, Mark, Queue};
use ferroblas_gpu::{Fault, Lapack, Level3, Precision, Routine};
use std::collections::{HashMap, VecDeque};
use std::hint::black_box;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy)]
pub struct Spec {
    /// What it really has; it claims more, as a device does that another process is filling.
    pub memory: usize,
    /// Whether `compute` does nothing.
    pub idle: bool,
}

impl Default for Spec {
    fn default() -> Self {
        Self { memory: usize::MAX, idle: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Failure {
    /// One request fails.
    Once,
    /// The request seems to succeed, but all later ones fail.
    Lost,
    Panic,
}

#[derive(Default)]
pub struct Record {
    pub requests: usize,
    pub failure: Option<(usize, Failure)>,
    pub lanes: usize,
    pub allocations: usize,
    pub allocated: usize,
    pub most_allocated: usize,
    pub uploaded: usize,
    pub downloaded: usize,
    pub computed: usize,
    pub locked_buffers: usize,
}

#[derive(Clone)]
pub struct Fake(Spec, Arc<Mutex<Record>>);

impl Fake {
    pub fn new(spec: Spec) -> Self {
        Self(spec, Arc::default())
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.1.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the request with this number fail, counting from zero and from now.
    pub fn fail(&self, request: usize, failure: Failure) {
        let mut record = self.record();
        record.failure = Some((record.requests + request, failure));
    }

    fn request(&self) -> Result<(), Fault> {
        let mut record = self.record();
        let now = record.requests;
        record.requests += 1;
        match record.failure {
            Some((at, Failure::Once)) if at == now => Err(Fault::Device("injected".into())),
            Some((at, Failure::Lost)) if at < now => Err(Fault::Device("injected".into())),
            // Unlike `panic!`, this prints nothing.
            Some((at, Failure::Panic)) if at == now => {
                std::panic::resume_unwind(Box::new("injected"))
            }
            _ => Ok(()),
        }
    }
}

impl Device for Fake {
    fn name(&self) -> String {
        "fake".into()
    }

    fn limits(&self) -> Limits {
        Limits {
            memory: 1 << 30,
            largest_arena: 1 << 30,
            tile: 128,
            lanes: 3,
            keeps_arenas: true,
            overlaps: true,
        }
    }

    fn supports(&self, routine: Routine, _: Precision) -> bool {
        routine.is_level3() || routine == Routine::Potrf
    }

    fn open_lane(&self) -> Result<Box<dyn Lane>, Fault> {
        self.request()?;
        self.record().lanes += 1;
        Ok(Box::new(FakeLane {
            device: self.clone(),
            cpu: CpuLane::new(None),
            arena: 0,
            queues: Default::default(),
            done: [0; 3],
            marks: HashMap::new(),
            random: fastrand::Rng::with_seed(5),
        }))
    }

    unsafe fn lock_pages(&self, _: *mut [u8]) -> Result<(), Fault> {
        self.record().locked_buffers += 1;
        Ok(())
    }

    unsafe fn unlock_pages(&self, _: *mut [u8]) {
        self.record().locked_buffers -= 1;
    }
}

/// A queue, and how many of its entries come before the point.
type Point = (usize, usize);

enum Entry {
    Upload(*const [u8], usize),
    Download(usize, *mut [u8]),
    Compute(Precision, Level3<DeviceTile>),
    Hold(Point),
}

struct FakeLane {
    device: Fake,
    cpu: CpuLane,
    arena: usize,
    queues: [VecDeque<Entry>; 3],
    done: [usize; 3],
    marks: HashMap<usize, Point>,
    random: fastrand::Rng,
}

// SAFETY: the pointers are to staging buffers, which move with the lane.
unsafe impl Send for FakeLane {}

impl FakeLane {
    fn push(&mut self, queue: Queue, entry: Entry) -> Result<(), Fault> {
        self.device.request()?;
        self.queues[queue as usize].push_back(entry);
        if self.random.usize(..6) == 0 {
            let eager = self.random.usize(..3);
            self.run_to(self.end(eager));
        }
        Ok(())
    }

    fn end(&self, queue: usize) -> Point {
        (queue, self.done[queue] + self.queues[queue].len())
    }

    fn run_to(&mut self, (queue, count): Point) {
        while self.done[queue] < count {
            match self.queues[queue].pop_front().unwrap() {
                // SAFETY: the pipeline's promise, with the ranges checked on entry.
                Entry::Upload(from, offset) => unsafe { self.cpu.upload(from, offset) }.unwrap(),
                // SAFETY: the pipeline's promise, with the ranges checked on entry.
                Entry::Download(offset, to) => unsafe { self.cpu.download(offset, to) }.unwrap(),
                Entry::Compute(..) if self.device.0.idle => {}
                Entry::Compute(precision, call) => {
                    // SAFETY: the pipeline's promise, with the ranges checked on entry.
                    unsafe { self.cpu.compute(precision, &call) }.unwrap()
                }
                Entry::Hold(point) => self.run_to(point),
            }
            self.done[queue] += 1;
        }
    }

    fn set_arena(&mut self, bytes: usize) {
        let mut record = self.device.record();
        record.allocated = record.allocated - self.arena + bytes;
        record.most_allocated = record.most_allocated.max(record.allocated);
        self.arena = bytes;
    }
}

impl Lane for FakeLane {
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        self.device.request()?;
        self.set_arena(0);
        if self.device.record().allocated + bytes > self.device.0.memory {
            return Err(Fault::Memory("out of memory".into()));
        }
        self.set_arena(bytes);
        self.device.record().allocations += 1;
        // As much stack as a driver may want.
        black_box(&mut [0_u8; 512 << 10]);
        self.cpu.reserve(bytes)?;
        // SAFETY: it fills the arena, with NaN of either precision.
        unsafe { self.cpu.upload(&*vec![0xff; bytes], 0) }
    }

    unsafe fn upload(&mut self, from: *const [u8], offset: usize) -> Result<(), Fault> {
        assert!(offset + from.len() <= self.arena);
        self.device.record().uploaded += from.len();
        self.push(Queue::Upload, Entry::Upload(from, offset))
    }

    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault> {
        assert!(offset + to.len() <= self.arena);
        self.device.record().downloaded += to.len();
        self.push(Queue::Download, Entry::Download(offset, to))
    }

    unsafe fn compute(
        &mut self,
        precision: Precision,
        call: &Level3<DeviceTile>,
    ) -> Result<(), Fault> {
        for DeviceTile { offset, rows, columns } in [call.a, call.b, call.c] {
            assert!(
                offset % ALIGNMENT == 0
                    && offset + rows * columns * precision.bytes() <= self.arena
            );
        }
        assert!(call.m * call.n * call.k > 0 && call.c != call.a && call.c != call.b);
        self.device.record().computed += 1;
        self.push(Queue::Compute, Entry::Compute(precision, *call))
    }

    fn record(&mut self, queue: Queue, mark: Mark) -> Result<(), Fault> {
        self.marks.insert(mark.0, self.end(queue as usize));
        self.device.request()
    }

    fn hold(&mut self, queue: Queue, mark: Mark) -> Result<(), Fault> {
        self.push(queue, Entry::Hold(self.marks[&mark.0]))
    }

    fn wait(&mut self, mark: Mark) -> Result<(), Fault> {
        self.device.request().map(|()| self.run_to(self.marks[&mark.0]))
    }

    fn has_reached(&mut self, mark: Mark) -> Result<bool, Fault> {
        let (queue, count) = self.marks[&mark.0];
        self.device.request().map(|()| self.done[queue] >= count)
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.device.request().map(|()| (0..3).for_each(|queue| self.run_to(self.end(queue))))
    }

    fn workspace(&mut self, _: Precision, _: &Lapack<DeviceTile>) -> Result<Option<usize>, Fault> {
        self.device.request().map(|()| Some(100))
    }

    /// Not `potrf`, since only the copies are under test: it squares each element, and reports a
    /// negative first one through `info`.
    unsafe fn solve(
        &mut self,
        _: Precision,
        call: &Lapack<DeviceTile>,
        workspace: usize,
    ) -> Result<i32, Fault> {
        self.device.request()?;
        assert!(workspace + 100 <= self.arena && self.queues.iter().all(VecDeque::is_empty));
        let a = call.a();
        let mut elements = vec![0.0_f64; a.rows * a.columns];
        let bytes =
            std::ptr::slice_from_raw_parts_mut(elements.as_mut_ptr().cast(), 8 * elements.len());
        // SAFETY: the tile lies in the arena.
        unsafe { self.cpu.download(a.offset, bytes) }?;
        let info = i32::from(elements[0] < 0.0);
        elements.iter_mut().for_each(|element| *element *= *element);
        // SAFETY: as above.
        unsafe { self.cpu.upload(bytes, a.offset) }.map(|()| info)
    }
}

impl Drop for FakeLane {
    fn drop(&mut self) {
        self.set_arena(0);
        self.device.record().lanes -= 1;
    }
}
