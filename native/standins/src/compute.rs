//! Kernel launches: our own CPU routines on checked device matrices.

use crate::clock::{Cost, Engine};
use crate::control::Fault;
use crate::machine::{Id, Machine};
use crate::memory::{Address, Memory};
use crate::status::{ApiResult, require};
use std::marker::PhantomData;

pub trait Real: Copy + Send + Into<f64> + 'static {
    const LETTER: char;
    fn of(value: f64) -> Self;
}

impl Real for f32 {
    const LETTER: char = 's';
    fn of(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    const LETTER: char = 'd';
    fn of(value: f64) -> Self {
        value
    }
}

/// The address of a routine with the Fortran ABI, by its full name.
pub fn routine(name: &str) -> *const () {
    ferroblas_builtin::kernel(name).unwrap_or_else(|| panic!("there is no builtin {name}"))
}

/// `fortran!(T, "gemm", pointers...; flags...)`, where each of the latter is a flag's length.
macro_rules! fortran {
    ($real:ty, $stem:literal, $($argument:expr),* $(; $($length:literal),*)? $(=> $result:ty)?) => {{
        let name = format!("{}{}", <$real as $crate::compute::Real>::LETTER, $stem);
        // SAFETY: the arguments are the routine's, and were checked as it requires.
        unsafe {
            let routine: unsafe extern "C-unwind" fn(
                $(fortran!(@type *const _, $argument),)* $($(fortran!(@type usize, $length)),*)?
            ) $(-> $result)? = std::mem::transmute::<*const (), _>($crate::compute::routine(&name));
            routine($($argument,)* $($($length),*)?)
        }
    }};
    (@type $type:ty, $for:expr) => { $type };
}
pub(crate) use fortran;

/// A column-major matrix in device memory.
#[derive(Clone, Copy)]
pub struct DeviceMatrix<T> {
    address: Address,
    rows: usize,
    cols: usize,
    ld: usize,
    element: PhantomData<T>,
}

impl<T> DeviceMatrix<T> {
    pub fn new(address: Address, (rows, cols): (i32, i32), ld: i32) -> ApiResult<Self> {
        require(rows >= 0 && cols >= 0, "a size is negative")?;
        require(ld >= rows.max(1), "a leading dimension is too small")?;
        let [rows, cols, ld] = [rows, cols, ld].map(|size| size as usize);
        Ok(Self { address, rows, cols, ld, element: PhantomData })
    }

    pub fn order(&self) -> i32 {
        self.rows.min(self.cols) as i32
    }

    pub fn vector(address: Address, length: i32) -> ApiResult<Self> {
        Self::new(address, (length, 1), length.max(1))
    }
}

/// A matrix that was found within its allocation.
pub struct View<T> {
    pub start: *mut T,
    pub rows: usize,
    pub cols: usize,
    ld: usize,
}

impl<T: Copy> View<T> {
    pub fn get(&self, row: usize, col: usize) -> T {
        // SAFETY: see `at`.
        unsafe { self.at(row, col).read() }
    }

    pub fn set(&self, row: usize, col: usize, value: T) {
        // SAFETY: see `at`.
        unsafe { self.at(row, col).write(value) }
    }

    /// Sets the elements for which `value` has one.
    pub fn fill(&self, value: impl Fn(usize, usize) -> Option<T>) {
        for (row, col) in (0..self.cols).flat_map(|col| (0..self.rows).map(move |row| (row, col))) {
            value(row, col).inspect(|&value| self.set(row, col, value));
        }
    }

    /// Valid while the kernel runs, as that holds the machine's lock.
    fn at(&self, row: usize, col: usize) -> *mut T {
        assert!(row < self.rows && col < self.cols);
        self.start.wrapping_add(col * self.ld + row)
    }
}

/// A running kernel's access to its device's memory.
pub struct Kernel<'a>(&'a mut Memory, usize);

impl Kernel<'_> {
    pub fn view<T>(&mut self, operand: DeviceMatrix<T>) -> ApiResult<View<T>> {
        let DeviceMatrix { address, rows, cols, ld, .. } = operand;
        let count = if rows == 0 || cols == 0 { 0 } else { (cols - 1) * ld + rows };
        Ok(View { start: self.0.resolve(self.1, address, count)?, rows, cols, ld })
    }

    pub fn start<T>(&mut self, operand: DeviceMatrix<T>) -> ApiResult<*mut T> {
        Ok(self.view(operand)?.start)
    }
}

/// Queues `work` on the handle's stream. As on hardware, a bad pointer shows only when it runs.
///
/// `effort` is the operations for each element of the result, which only the clock heeds.
pub fn launch<T: Real>(
    machine: &mut Machine,
    handle: Id,
    result: DeviceMatrix<T>,
    effort: i32,
    work: impl FnOnce(&mut Kernel) -> ApiResult + Send + 'static,
) -> ApiResult {
    let spoil = machine.call.1 == Some(Fault::Wrong) && result.rows > 0 && result.cols > 0;
    let (device, stream) = machine.handle(handle).map(|handle| (handle.device, handle.stream))?;
    machine.load_kernels(device)?;
    let cost = Cost(Engine::Compute, (result.rows * result.cols) as f64 * f64::from(effort));
    machine.enqueue(stream, cost, move |memory| {
        let mut kernel = Kernel(memory, device);
        work(&mut kernel)?;
        if spoil {
            let result = kernel.view(result)?;
            let right: f64 = result.get(0, 0).into();
            result.set(0, 0, T::of(right + 1.0 + right.abs()));
        }
        Ok(())
    })
}

/// The Fortran letter for one of cuBLAS's enumerations, whose values count from 0.
pub fn letter(value: i32, letters: &[u8]) -> ApiResult<u8> {
    require((0..letters.len() as i32).contains(&value), "a flag has no such value")?;
    Ok(letters[value as usize])
}

pub const OPERATION: &[u8] = b"NTT";
pub const FILL: &[u8] = b"LU";
