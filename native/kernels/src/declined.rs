//! Why a kernel leaves a call to the library or to F2J.

/// The kernel has changed nothing. Each cause's number is the status that its entry point returns,
/// which is negative so that it is never an `info`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Declined {
    NoWorkspace = -1,
    NotFinite = -2,
    ExtremeScale = -3,
    Graded = -4,
    DoubtfulPivot = -5,
    NoConvergence = -6,
    UnsupportedOptions = -7,
}

impl Declined {
    const ALL: [Self; 7] = [
        Self::NoWorkspace,
        Self::NotFinite,
        Self::ExtremeScale,
        Self::Graded,
        Self::DoubtfulPivot,
        Self::NoConvergence,
        Self::UnsupportedOptions,
    ];

    pub fn from_status(status: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|&cause| cause as i32 == status)
    }

    /// The cause, in words for the log.
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoWorkspace => "its workspace does not fit in ferroblas.scratch",
            Self::NotFinite => "the matrix has NaN or infinity",
            Self::ExtremeScale => "a value is zero, or near overflow or underflow",
            Self::Graded => "the matrix is graded",
            Self::DoubtfulPivot => "a pivot is negligible or not positive",
            Self::NoConvergence => "the iteration does not converge",
            Self::UnsupportedOptions => "the kernel lacks these options or sizes",
        }
    }
}
