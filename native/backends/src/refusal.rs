//! Why a library is not used.

use std::fmt;

/// The kinds of refusal that call for a remedy of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The system's loader knows no file of that bare name.
    Missing,
    /// It needs a newer glibc than the host has.
    OldGlibc,
    /// Its kernels for this CPU compute wrongly.
    WrongProducts,
    /// `OPENBLAS_CORETYPE` names kernels that this CPU cannot run.
    WrongCoreType,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// In words for the user.
    pub cause: String,
}

impl Refusal {
    /// `dlopen` gives nothing but text, so this is the one place that reads it. It knows the
    /// untranslated words of glibc and musl.
    pub(crate) fn by_loader(message: &str) -> Self {
        let is_missing = message.starts_with("cannot open shared object file: No such file")
            || message.starts_with("Error loading shared library")
                && message.ends_with("No such file or directory");
        let kind = match is_missing {
            true => RefusalKind::Missing,
            false if message.contains("GLIBC_") => RefusalKind::OldGlibc,
            false => RefusalKind::Other,
        };
        Self { kind, cause: message.to_owned() }
    }

    pub fn is_missing(&self) -> bool {
        self.kind == RefusalKind::Missing
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self { kind: RefusalKind::Other, cause }
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<Refusal> for String {
    fn from(refusal: Refusal) -> Self {
        refusal.cause
    }
}
