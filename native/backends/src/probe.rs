//! Harmless calls that show how a library names and calls its routines. `None` means unknown.

use crate::object::Object;
use std::fmt;

/// Any one of these marks a BLAS or LAPACK, however partial.
pub(crate) const LANDMARKS: [&str; 5] = ["isamax", "idamax", "ddot", "daxpy", "dpotrf"];

/// NumPy's and SciPy's builds of OpenBLAS have a prefix. It comes first, since the one for Windows
/// exports a few routines without it too.
const PREFIXES: [&str; 2] = ["scipy_", ""];
/// Accelerate keeps LAPACK 3.2 under the plain names and a current one under `$NEWLAPACK`.
/// The last two suggest 64-bit integers, but only the probe decides that.
const SUFFIXES: [&str; 5] = ["$NEWLAPACK", "_", "", "_64_", "64_"];

/// An object together with the way in which it decorates Fortran names.
pub(crate) struct Symbols {
    pub object: Object,
    pub prefix: &'static str,
    suffix: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum IntegerWidth {
    Bits32,
    Bits64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FloatReturn {
    Float,
    /// f2c, g77 and the old Accelerate return a `REAL` function's value as a `double`.
    Double,
}

/// `major * 10000 + minor * 100 + patch`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct LapackVersion(pub i32);

impl fmt::Display for LapackVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.0 / 10000, self.0 / 100 % 100, self.0 % 100)
    }
}

/// Read as 32 bits this is 1; read as 64 it is negative, and the routine then does nothing.
const ONE_OR_NEGATIVE: i64 = -1 << 32 | 1;
const _: () =
    assert!(cfg!(target_endian = "little"), "the probes rely on the low half coming first");

type Iamax<T> = unsafe extern "C" fn(&i64, &T, &i64) -> i32;
type Dot<T, R> = unsafe extern "C" fn(&i64, &T, &i64, &T, &i64) -> R;
type Daxpy = unsafe extern "C" fn(&i64, &f64, &f64, &i64, &mut f64, &i64);
#[rustfmt::skip]
type Dgemm = unsafe extern "C" fn(
    &u8, &u8, &i32, &i32, &i32, &f64, *const f64, &i32, *const f64, &i32, &f64, *mut f64, &i32,
);
type Ilaver = unsafe extern "C" fn(&mut i64, &mut i64, &mut i64);

impl Symbols {
    /// Looks symbols up and calls nothing.
    pub fn detect(object: Object) -> Option<Self> {
        let mut pairs = SUFFIXES.iter().flat_map(|&suffix| PREFIXES.map(|prefix| (prefix, suffix)));
        let (prefix, suffix) = pairs.find(|(prefix, suffix)| {
            LANDMARKS
                .iter()
                .any(|name| object.address(&format!("{prefix}{name}{suffix}")).is_some())
        })?;
        Some(Self { object, prefix, suffix })
    }

    pub fn decorate(&self, routine: &str) -> String {
        format!("{}{routine}{}", self.prefix, self.suffix)
    }

    pub fn routine(&self, routine: &str) -> Option<*const ()> {
        self.object.address(&self.decorate(routine))
    }

    /// BLAS and LAPACK may come from two files, so both are probed for 64-bit integers.
    pub fn integer_width(&self) -> Option<IntegerWidth> {
        let blas = self.counts_one_element().map(|narrow| match narrow {
            true => IntegerWidth::Bits32,
            false => IntegerWidth::Bits64,
        });
        let lapack = self.ilaver().and_then(|[major, ..]| match major >> 32 {
            _ if major == -1 => None,
            -1 => Some(IntegerWidth::Bits32),
            0 => Some(IntegerWidth::Bits64),
            _ => None,
        });
        if lapack == Some(IntegerWidth::Bits64) { lapack } else { blas.or(lapack) }
    }

    pub fn float_return(&self) -> Option<FloatReturn> {
        let sdot = self.decorate("sdot");
        // SAFETY: either type is read from the same register, and the vectors have one element.
        unsafe {
            if self.object.function::<Dot<f32, f32>>(&sdot)?(&1, &0.5, &1, &0.5, &1) == 0.25 {
                return Some(FloatReturn::Float);
            }
            let wide = self.object.function::<Dot<f32, f64>>(&sdot)?(&1, &0.5, &1, &0.5, &1);
            (wide == 0.25).then_some(FloatReturn::Double)
        }
    }

    pub fn lapack_version(&self) -> Option<LapackVersion> {
        let [major, minor, patch] = self.ilaver()?.map(|slot| slot as i32);
        let plausible = (1..100).contains(&major) && (0..100).contains(&minor);
        plausible.then(|| LapackVersion(major * 10000 + minor * 100 + patch.clamp(0, 99)))
    }

    /// Whether `dgemm` gets a small product right. The library's integers must have 32 bits.
    pub fn multiplies_rightly(&self) -> Option<bool> {
        const ORDER: usize = 24;
        // Small integers, whose sums are exact in any order.
        let a: Vec<_> = (0..ORDER * ORDER).map(|index| (index % 7) as f64).collect();
        let mut square = vec![0.0; a.len()];
        let (n, factor, product) = (&(ORDER as i32), a.as_ptr(), square.as_mut_ptr());
        // SAFETY: the signature is the BLAS's, and each matrix has `n * n` elements.
        unsafe {
            let dgemm = self.function::<Dgemm>("dgemm")?;
            dgemm(&b'N', &b'N', n, n, n, &1.0, factor, n, factor, n, &0.0, product, n);
        }
        let element = |row, column| -> f64 {
            (0..ORDER).map(|inner| a[row + inner * ORDER] * a[inner + column * ORDER]).sum()
        };
        Some((0..a.len()).all(|index| square[index] == element(index % ORDER, index / ORDER)))
    }

    /// Whether the first level-1 routine that the library has takes [`ONE_OR_NEGATIVE`] for 1.
    fn counts_one_element(&self) -> Option<bool> {
        let n = &ONE_OR_NEGATIVE;
        // SAFETY: the signatures are the BLAS's, and each vector has the one element that is read.
        let answer = unsafe {
            if let Some(isamax) = self.function::<Iamax<f32>>("isamax") {
                isamax(n, &1.0, &1).into()
            } else if let Some(idamax) = self.function::<Iamax<f64>>("idamax") {
                idamax(n, &1.0, &1).into()
            } else if let Some(ddot) = self.function::<Dot<f64, f64>>("ddot") {
                ddot(n, &1.0, &1, &1.0, &1)
            } else {
                let mut y = 0.0;
                self.function::<Daxpy>("daxpy")?(n, &1.0, &1.0, &1, &mut y, &1);
                y
            }
        };
        (answer == 0.0 || answer == 1.0).then_some(answer == 1.0)
    }

    /// The version in three 64-bit slots that started as all ones.
    fn ilaver(&self) -> Option<[i64; 3]> {
        let [mut major, mut minor, mut patch] = [-1; 3];
        // SAFETY: the slots are wide enough for either kind of integer.
        unsafe { self.function::<Ilaver>("ilaver")?(&mut major, &mut minor, &mut patch) };
        Some([major, minor, patch])
    }

    /// # Safety
    /// `F` is the function pointer type of the routine.
    unsafe fn function<F: Copy>(&self, routine: &str) -> Option<F> {
        // SAFETY: the caller's promise.
        unsafe { self.object.function(&self.decorate(routine)) }
    }
}

/// Covers every `REAL` function in netlib's API, and a few subroutines named like them.
pub(crate) fn may_return_float(routine: &str) -> bool {
    ["sdot", "sdsdot", "sasum", "snrm2", "second", "slamc", "slan", "slapy"]
        .iter()
        .any(|start| routine.starts_with(start))
}
