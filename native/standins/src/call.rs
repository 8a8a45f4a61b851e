//! What happens around every exported function.

use crate::control::{self, Fault};
use crate::machine::{self, Machine};
use crate::status::{Api, ApiError, ApiResult};

/// Exports C functions that return a status. Each body gets the locked machine under the given
/// name and gives an `ApiResult`. `fn single | double` exports both precisions, as `T`.
macro_rules! exports {
    ($api:ident, $machine:ident; $(fn $name:ident $(| $double:ident)? ($($arguments:tt)*) $body:block)*) => {
        $(exports! { @both $api $machine $name $($double)? ($($arguments)*) $body })*
    };
    (@both $api:ident $machine:ident $single:ident $double:ident $arguments:tt $body:block) => {
        const _: () = { type T = f32; exports! { @both $api $machine $single $arguments $body } };
        const _: () = { type T = f64; exports! { @both $api $machine $double $arguments $body } };
    };
    (@both $api:ident $machine:ident $name:ident ($($arguments:tt)*) $body:block) => {
        /// # Safety
        /// The arguments are legal for NVIDIA's function of this name.
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($arguments)*) -> i32 {
            $crate::call::call($crate::status::Api::$api, stringify!($name), |$machine| {
                let _ = &$machine;
                $body
            })
        }
    };
}
pub(crate) use exports;

pub fn call(api: Api, function: &'static str, body: impl FnOnce(&mut Machine) -> ApiResult) -> i32 {
    let mut machine = machine::lock();
    let fault = control::enter(function);
    machine.call = (function, fault);
    let outcome = match fault {
        Some(Fault::Once | Fault::Always) if function.contains("Alloc") => {
            Err(ApiError::OutOfMemory)
        }
        Some(Fault::Once | Fault::Always) => Err(ApiError::Injected),
        Some(Fault::Sticky) => Err(machine.lose(machine::current().unwrap_or(0))),
        Some(Fault::Late | Fault::Wrong) | None => body(&mut machine),
    };
    // A call that queued nothing has no later point at which to fail.
    if let (Some(Fault::Late), Some(device)) = (machine.call.1, machine::current()) {
        machine.lose(device);
    }
    outcome.map_or_else(
        |failure| {
            failure.misuse().inspect(|why| control::report_misuse(function, why));
            failure.code(api)
        },
        |()| 0,
    )
}

/// Where a C function puts a result.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn set(&self, value: T) -> ApiResult {
        crate::status::require(!self.0.is_null(), "a result's pointer is null")?;
        // SAFETY: only C callers make an `Out`, and they promise room for the result.
        unsafe { self.0.write(value) };
        Ok(())
    }
}
