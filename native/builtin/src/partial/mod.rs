//! The entry points of the kernels that `spec/` calls partial.
//!
//! They take Fortran's arguments without workspace and `info`. They return `info`, or with nothing
//! changed the negative number of a [`Declined`].

mod bands;
mod orthogonal;
mod spectral;
mod systems;

use crate::fortran::status;
use ferroblas_kernels::{Declined, Failure};

pub(crate) fn kernel(name: &str) -> Option<*const ()> {
    by_name! { name;
        sgbmv dgbmv => bands::gbmv,
        ssbmv dsbmv => bands::sbmv,
        stbmv dtbmv => bands::tbmv,
        sgbtrf dgbtrf => bands::gbtrf,
        sgbtrs dgbtrs => bands::gbtrs,
        sgbsv dgbsv => bands::gbsv,
        sgbcon dgbcon => bands::gbcon,
        spbtrf dpbtrf => bands::pbtrf,
        spbtrs dpbtrs => bands::pbtrs,
        spbsv dpbsv => bands::pbsv,
        spbcon dpbcon => bands::pbcon,
        stbtrs dtbtrs => bands::tbtrs,
        sgetri dgetri => systems::getri,
        sgecon dgecon => systems::gecon,
        spocon dpocon => systems::pocon,
        sppcon dppcon => systems::ppcon,
        ssysv dsysv => systems::sysv,
        sspsv dspsv => systems::spsv,
        sgeqrf dgeqrf => orthogonal::geqrf,
        sgelqf dgelqf => orthogonal::gelqf,
        sgeqlf dgeqlf => orthogonal::geqlf,
        sgerqf dgerqf => orthogonal::gerqf,
        sgeqp3 dgeqp3 => orthogonal::geqp3,
        sorgqr dorgqr => orthogonal::orgqr,
        sorglq dorglq => orthogonal::orglq,
        sorgql dorgql => orthogonal::orgql,
        sorgrq dorgrq => orthogonal::orgrq,
        sormqr dormqr => orthogonal::ormqr,
        sgels dgels => orthogonal::gels,
        ssyev dsyev => spectral::syev,
        ssyevd dsyevd => spectral::syevd,
        ssyevr dsyevr => spectral::syevr,
        sspevd dspevd => spectral::spevd,
        ssbevd dsbevd => spectral::sbevd,
        sstevr dstevr => spectral::stevr,
        sgesdd dgesdd => spectral::gesdd,
        sgeev dgeev => spectral::geev,
    }
}

#[inline(always)]
fn unless_declined(outcome: Result<(), Declined>) -> i32 {
    outcome.map_or_else(|cause| cause as i32, |()| 0)
}

#[inline(always)]
fn status_unless_declined(outcome: Result<Result<(), Failure>, Declined>) -> i32 {
    outcome.map_or_else(|cause| cause as i32, status)
}
