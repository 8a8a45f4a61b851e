//! Why a call fails, and each library's number for that.

pub type ApiResult<T = ()> = Result<T, ApiError>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ApiError {
    // The caller's mistakes, each with what was wrong.
    Value(&'static str),
    Handle(&'static str),
    Context(&'static str),
    Address(&'static str),
    // What a correct caller may meet.
    NoDevice,
    NoSuchDevice,
    NotInitialized,
    OutOfMemory,
    /// Memory is full, but the library says something else: when it makes a handle, and when it
    /// loads a kernel at its first use.
    NoRoomForHandle,
    NoRoomForKernel,
    Taken,
    TooOld,
    NotReady,
    Injected,
    Lost,
}

#[derive(Clone, Copy)]
pub enum Api {
    Driver,
    Blas,
    Solver,
}

impl ApiError {
    pub fn misuse(self) -> Option<&'static str> {
        match self {
            Self::Value(why) | Self::Handle(why) | Self::Context(why) | Self::Address(why) => {
                Some(why)
            }
            _ => None,
        }
    }

    /// A `CUresult`, `cublasStatus_t` or `cusolverStatus_t`.
    pub fn code(self, api: Api) -> i32 {
        let by_api = match self {
            Self::Value(_) => [1, 7, 3],
            Self::Address(_) => [1, 13, 6],
            Self::OutOfMemory => [2, 3, 2],
            Self::NoRoomForHandle => [2, 1, 7],
            Self::NoRoomForKernel => [2, 13, 6],
            Self::Taken => [46, 1, 1],
            Self::TooOld => [209, 8, 4],
            Self::NotInitialized => [3, 1, 1],
            Self::NoDevice => [100, 1, 1],
            Self::NoSuchDevice => [101, 1, 1],
            Self::Context(_) => [201, 1, 1],
            Self::Handle(_) => [400, 1, 1],
            Self::NotReady => [600, 14, 7],
            Self::Lost => [719, 13, 6],
            Self::Injected => [999, 14, 7],
        };
        by_api[api as usize]
    }
}

pub fn require(legal: bool, otherwise: &'static str) -> ApiResult {
    if legal { Ok(()) } else { Err(ApiError::Value(otherwise)) }
}

pub fn driver_name(code: i32) -> Option<&'static std::ffi::CStr> {
    Some(match code {
        0 => c"CUDA_SUCCESS",
        1 => c"CUDA_ERROR_INVALID_VALUE",
        2 => c"CUDA_ERROR_OUT_OF_MEMORY",
        3 => c"CUDA_ERROR_NOT_INITIALIZED",
        46 => c"CUDA_ERROR_DEVICE_UNAVAILABLE",
        100 => c"CUDA_ERROR_NO_DEVICE",
        101 => c"CUDA_ERROR_INVALID_DEVICE",
        201 => c"CUDA_ERROR_INVALID_CONTEXT",
        400 => c"CUDA_ERROR_INVALID_HANDLE",
        600 => c"CUDA_ERROR_NOT_READY",
        719 => c"CUDA_ERROR_LAUNCH_FAILED",
        999 => c"CUDA_ERROR_UNKNOWN",
        _ => return None,
    })
}
