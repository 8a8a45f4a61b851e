//! The driver's copies and fills.

use crate::call::exports;
use crate::clock::{Cost, Engine};
use crate::machine::{Id, Machine};
use crate::memory::{Address, Memory};
use crate::status::{ApiError, ApiResult, require};

const HOST: u32 = 1;
const DEVICE: u32 = 2;

/// One half of a `CUDA_MEMCPY2D`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct End {
    x_bytes: usize,
    y: usize,
    kind: u32,
    host: usize,
    device: Address,
    array: usize,
    pitch: usize,
}

/// A `CUDA_MEMCPY2D`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Transfer {
    from: End,
    to: End,
    width_bytes: usize,
    height: usize,
}

exports! { Driver, machine;
    fn cuMemcpyHtoDAsync_v2(to: Address, from: usize, bytes: usize, stream: Id) {
        line(host(from), device(to), bytes).start(machine, stream)
    }
    fn cuMemcpyDtoHAsync_v2(to: usize, from: Address, bytes: usize, stream: Id) {
        line(device(from), host(to), bytes).start(machine, stream)
    }
    fn cuMemcpyDtoDAsync_v2(to: Address, from: Address, bytes: usize, stream: Id) {
        line(device(from), device(to), bytes).start(machine, stream)
    }
    fn cuMemcpy2DAsync_v2(transfer: &Transfer, stream: Id) { transfer.start(machine, stream) }
    fn cuMemcpyHtoD_v2(to: Address, from: usize, bytes: usize) {
        line(host(from), device(to), bytes).complete(machine)
    }
    fn cuMemcpyDtoH_v2(to: usize, from: Address, bytes: usize) {
        line(device(from), host(to), bytes).complete(machine)
    }
    fn cuMemcpy2D_v2(transfer: &Transfer) { transfer.complete(machine) }
    fn cuMemsetD8Async(to: Address, value: u8, bytes: usize, stream: Id) {
        let device = machine.device()?;
        machine.memory.resolve::<u8>(device, to, bytes)?;
        machine.enqueue(stream, Cost(Engine::Compute, bytes as f64), move |memory| {
            // SAFETY: the range was just found within an allocation.
            memory.resolve::<u8>(device, to, bytes).map(|to| unsafe { to.write_bytes(value, bytes) })
        })
    }
}

fn host(host: usize) -> End {
    End { kind: HOST, host, ..End::default() }
}

fn device(device: Address) -> End {
    End { kind: DEVICE, device, ..End::default() }
}

fn line(from: End, to: End, bytes: usize) -> Transfer {
    let (from, to) = (End { pitch: bytes, ..from }, End { pitch: bytes, ..to });
    Transfer { from, to, width_bytes: bytes, height: 1 }
}

impl Transfer {
    fn complete(self, machine: &mut Machine) -> ApiResult {
        self.start(machine, 0)?;
        machine.finish(0)
    }

    fn start(self, machine: &mut Machine, stream: Id) -> ApiResult {
        let device = machine.device()?;
        if self.width_bytes == 0 || self.height == 0 {
            return Ok(());
        }
        let (_, _, deferred) = self.locate(&mut machine.memory, device)?;
        let engine = if self.to.kind == HOST { Engine::Download } else { Engine::Upload };
        let cost = Cost(engine, (self.width_bytes * self.height) as f64);
        machine.enqueue(stream, cost, move |memory| {
            let (from, to, still_deferrable) = self.locate(memory, device)?;
            require(still_deferrable || !deferred, "host memory was released before its copy ran")?;
            for row in 0..self.height {
                // SAFETY: device ranges are checked, and the caller vouches for host ranges.
                unsafe {
                    let from = from.add(row * self.from.pitch);
                    to.add(row * self.to.pitch).copy_from(from, self.width_bytes);
                }
            }
            Ok(())
        })?;
        // The driver is done with pageable memory when the call returns.
        if deferred { Ok(()) } else { machine.finish(stream) }
    }

    /// The source, the destination, and whether neither is pageable.
    fn locate(&self, memory: &mut Memory, device: usize) -> ApiResult<(*mut u8, *mut u8, bool)> {
        let mut locate = |end: End| {
            require(end.pitch >= end.x_bytes + self.width_bytes, "a pitch is below the width")?;
            let offset = end.y * end.pitch + end.x_bytes;
            let bytes = (self.height - 1) * end.pitch + self.width_bytes;
            match end.kind {
                HOST => {
                    let start = end.host + offset;
                    Ok((start as *mut u8, memory.is_locked(device, start, bytes)?))
                }
                DEVICE => {
                    Ok((memory.resolve(device, end.device + offset as Address, bytes)?, true))
                }
                _ => Err(ApiError::Value("the memory type is neither host nor device")),
            }
        };
        let (from, to) = (locate(self.from)?, locate(self.to)?);
        Ok((from.0, to.0, from.1 && to.1))
    }
}
