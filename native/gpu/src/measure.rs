//! Finds the rates that the policy goes by, in a fraction of a second on a real GPU.

use crate::cpu::{self, Raw};
use crate::device::{ALIGNMENT, DeviceTile};
use crate::guard::guarded;
use crate::link::{Link, MOST_BUFFERS};
use crate::pool::{Demand, DevicePool, Terms};
use crate::staging_threads::CallThreads;
use crate::{
    ArrayMatrix, Fault, Level3, Options, Outcome, Part, Rates, Real, Routine, Slice, Trans::No,
    tiles,
};
use std::time::Instant;

/// Near one core's best rate, and done in a few milliseconds.
const CPU_ORDER: usize = 384;
/// Latency is that of a call of this order, since smaller ones never win.
const SMALL_ORDER: usize = 64;
/// Too large for a core's caches, as the operands of an offloaded call are.
const LINK_ORDER: usize = 2048;
/// A product that takes this many seconds shows the device's rate; a larger one would only cost time.
const LONG_ENOUGH: f64 = 0.01;

pub(crate) struct Bench<'a> {
    pub pool: &'a DevicePool,
    pub call_threads: CallThreads<'a>,
    pub options: &'a Options,
}

impl Bench<'_> {
    /// The worst rates of the devices that have this precision, if any has. A device that is full
    /// is left out, unless all are.
    pub fn rates<T: Real>(&self) -> Result<Option<Rates>, Fault> {
        let cpu_flops = self.core_flops::<T>()? * self.options.threads.max(1) as f64;
        let (mut all, mut full) = (Vec::new(), None);
        for device in self.pool.serving(Routine::Gemm, T::PRECISION) {
            match self.rates_of::<T>(device, cpu_flops) {
                Ok(rates) => all.push(rates),
                Err(fault @ Fault::Memory(_)) => full = Some(fault),
                Err(fault) => self.pool.pass_over(device, fault, self.options)?,
            }
        }
        let worst = all.into_iter().reduce(|worst, rates| Rates {
            latency: worst.latency.max(rates.latency),
            device_flops: worst.device_flops.min(rates.device_flops),
            link_bytes: worst.link_bytes.min(rates.link_bytes),
            cpu_flops,
        });
        full.filter(|_| worst.is_none()).map_or(Ok(worst), Err)
    }

    fn rates_of<T: Real>(&self, device: usize, cpu_flops: f64) -> Result<Rates, Fault> {
        let (device_flops, lag) = self.device_speed::<T>(device)?;
        let latency = lag + self.call_seconds::<T>(device, SMALL_ORDER, SMALL_ORDER)?;
        Ok(Rates { device_flops, cpu_flops, link_bytes: self.link_bytes::<T>(device)?, latency })
    }

    fn core_flops<T: Real>(&self) -> Result<f64, Fault> {
        let n = CPU_ORDER;
        let mut matrices = [(); 2].map(|()| vec![T::from_f64(1.0); n * n]);
        let [a, c] =
            matrices.each_mut().map(|matrix| Raw { start: matrix.as_mut_ptr().cast(), ld: n });
        let call = Level3::gemm(No, No, n, n, n, 1.0, a, a, 0.0, c);
        let seconds = best_seconds(|| {
            guarded(|| {
                // SAFETY: the matrices are of order `n`.
                unsafe { cpu::compute(self.options.cpu, T::PRECISION, &call) };
                Ok(())
            })
        })?;
        Ok(gemm_flops(n) / seconds)
    }

    /// Times ever larger products on tiles that are already there. Returns as `fit` does.
    fn device_speed<T: Real>(&self, device: usize) -> Result<(f64, f64), Fault> {
        let edge = tiles::edge(self.pool, &[device], T::PRECISION);
        let slot_bytes = (edge * edge * size_of::<T>()).next_multiple_of(ALIGNMENT);
        let least = 2 * slot_bytes;
        let mut reservations = self.pool.take(&Demand::exactly(least, &[device], Terms::ANY))?;
        let mut reservation = reservations.pop().ok_or_else(no_reservation)?;
        reservation.prepare(least)?;
        let column = vec![T::from_f64(1.0); edge];
        let column = Slice::shared(&column);
        reservation.run(self.call_threads, |link: &mut Link<()>| {
            let (mut n, mut samples) = (edge.min(2 * SMALL_ORDER), Vec::new());
            loop {
                let [a, c] =
                    [0, slot_bytes].map(|offset| DeviceTile { offset, rows: n, columns: n });
                // SAFETY: the arena holds two tiles. With a stride of zero, one column fills one.
                unsafe { link.upload(ArrayMatrix::new(&column, 0, 0), Part::All, a) }?;
                link.lane.with(|lane| lane.finish())?;
                let call = Level3::gemm(No, No, n, n, n, 1.0, a, a, 0.0, c);
                let seconds = best_seconds(|| {
                    link.lane.with(|lane| {
                        // SAFETY: as above.
                        unsafe { lane.compute(T::PRECISION, &call) }.and_then(|()| lane.finish())
                    })
                })?;
                samples.push((gemm_flops(n), seconds));
                if n == edge || seconds > LONG_ENOUGH {
                    return Ok(fit(&samples));
                }
                n *= 2;
            }
        })
    }

    /// Times a call that is nearly all copying: the output goes up and comes back.
    fn link_bytes<T: Real>(&self, device: usize) -> Result<f64, Fault> {
        // This memory is held only for a moment, but keep it in proportion to the scratch cap.
        let n = LINK_ORDER.min((MOST_BUFFERS * self.pool.buffer_bytes / size_of::<T>()).isqrt());
        Ok((2 * n * n * size_of::<T>()) as f64 / self.call_seconds::<T>(device, n, 4)?)
    }

    /// Times a whole call, host to host, and checks its result.
    fn call_seconds<T: Real>(&self, device: usize, n: usize, k: usize) -> Result<f64, Fault> {
        let (ones, mut sums) = (vec![T::from_f64(1.0); n * k], vec![T::from_f64(0.0); n * n]);
        let (input, output) = (Slice::shared(&ones), Slice::new(&mut sums));
        let (a, b) = (ArrayMatrix::new(&input, 0, n), ArrayMatrix::new(&input, 0, k));
        let call = Level3::gemm(No, No, n, n, k, 1.0, a, b, 1.0, ArrayMatrix::new(&output, 0, n));
        let mut calls = 0;
        let seconds = best_seconds(|| {
            calls += 1;
            match tiles::run(
                &call,
                self.pool,
                &[device],
                Terms::ANY,
                self.call_threads,
                self.options,
            ) {
                Outcome::Done => Ok(()),
                other => Err(other.fault().cloned().unwrap_or_else(no_reservation)),
            }
        })?;
        if sums.iter().any(|&sum| sum.into() != (calls * k) as f64) {
            let (device, routine) =
                (&self.pool.devices[device].name, Routine::Gemm.name(T::PRECISION));
            return Err(Fault::Device(format!("{device}: {routine} gave a wrong result")));
        }
        Ok(seconds)
    }
}

/// From pairs of operations and seconds: the best rate, and the most seconds by which a sample lags
/// behind it. Charging every call that lag covers the sizes that are too small to fill the device.
fn fit(samples: &[(f64, f64)]) -> (f64, f64) {
    let rate = samples.iter().map(|(flops, seconds)| flops / seconds).fold(0.0, f64::max);
    (rate, samples.iter().map(|(flops, seconds)| seconds - flops / rate).fold(0.0, f64::max))
}

/// The least time of a few runs, after one that loads kernels and touches pages.
fn best_seconds(mut run: impl FnMut() -> Result<(), Fault>) -> Result<f64, Fault> {
    run()?;
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let start = Instant::now();
        run()?;
        best = best.min(start.elapsed().as_secs_f64());
        if best > LONG_ENOUGH {
            break;
        }
    }
    Ok(best.max(1e-9))
}

fn gemm_flops(order: usize) -> f64 {
    2.0 * (order as f64).powi(3)
}

fn no_reservation() -> Fault {
    Fault::Memory("the device has no room for a tile".into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fit_flatters_no_size() {
        assert_eq!(super::fit(&[(8.0, 2.0), (64.0, 7.0), (512.0, 32.0)]), (16.0, 3.0));
    }
}
