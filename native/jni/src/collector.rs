//! Keeps pins from causing a false `OutOfMemoryError`.
//!
//! A thread that needs a collection while some array is pinned waits and tries again. HotSpot
//! gives up after `GCLockerRetryAllocationCount` tries, two by default, and throws however much
//! garbage there is (JDK-8192647). Many busy threads reach that easily. The option cannot be set
//! through JMX, so we find it in the tables that HotSpot exports for its own debugger.

use libloading::Library;
use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const OPTION: &CStr = c"GCLockerRetryAllocationCount";
const DEFAULT_TRIES: u32 = 2;
/// Bounded, so that a heap that is really full still ends in its error.
const TRIES: u32 = 1000;
/// The bits of an option's `_flags` that say who set it; zero for nobody.
const ORIGIN: i32 = 15;

/// Raises the number of tries, unless the user has chosen one.
pub fn allow_more_tries() {
    // SAFETY: the tables describe the JVM that exports them, and never change.
    let outcome = match jvm().and_then(|jvm| unsafe { unset_option(&jvm) }) {
        Some(value) if value.compare_exchange(DEFAULT_TRIES, TRIES, Relaxed, Relaxed).is_ok() => {
            let option = OPTION.to_string_lossy();
            ferroblas_backends::effects::note(format!("JVM flag: {option} is raised to {TRIES}"));
            "raised"
        }
        _ => "left alone: it is set already, or this JVM has no such option",
    };
    log::debug!("{} {outcome}", OPTION.to_string_lossy());
}

/// The low half of the option's value, if it exists and has its default.
///
/// # Safety
/// `jvm` is the running JVM's library. If it exports HotSpot's tables, they have HotSpot's layout.
unsafe fn unset_option(jvm: &Library) -> Option<&'static AtomicU32> {
    // SAFETY: each offset, address and size is HotSpot's own account of its list of options.
    unsafe {
        let (fields, types) = (Table::of(jvm, "Struct")?, Table::of(jvm, "Type")?);
        let class = types.rows().find(|&row| types.names_option_class(row))?;
        let size: usize = types.cell(class, "Size")?;
        let field = |name: &CStr| {
            fields.rows().find(|&row| {
                fields.names_option_class(row) && fields.text(row, "FieldName") == Some(name)
            })
        };
        let offset = |name| fields.cell::<usize>(field(name)?, "Offset");
        let first = *fields.cell::<*const *const u8>(field(c"flags")?, "Address")?;
        let count = *fields.cell::<*const usize>(field(c"numFlags")?, "Address")?;
        let (name, origin, value) = (offset(c"_name")?, offset(c"_flags")?, offset(c"_addr")?);
        let option = (0..count)
            .map(|index| first.add(index * size))
            .find(|&option| text(read(option, name)) == Some(OPTION))?;
        (cfg!(target_endian = "little") && read::<i32>(option, origin) & ORIGIN == 0)
            .then(|| AtomicU32::from_ptr(read(option, value)))
    }
}

/// `gHotSpotVMStructs` or `gHotSpotVMTypes`. Other symbols give the offsets of its columns.
struct Table<'jvm> {
    jvm: &'jvm Library,
    kind: &'static str,
    first: *const u8,
    stride: usize,
    type_name: usize,
}

impl<'jvm> Table<'jvm> {
    /// # Safety
    /// `jvm` is the running JVM's library. If it exports HotSpot's tables, they have HotSpot's
    /// layout.
    unsafe fn of(jvm: &'jvm Library, kind: &'static str) -> Option<Self> {
        // SAFETY: a pointer and two 64-bit sizes, in every HotSpot.
        unsafe {
            let first = exported(jvm, &format!("gHotSpotVM{kind}s"))?;
            let stride = exported(jvm, &format!("gHotSpotVM{kind}EntryArrayStride"))?;
            let type_name = exported(jvm, &format!("gHotSpotVM{kind}EntryTypeNameOffset"))?;
            Some(Self { jvm, kind, first, stride, type_name })
        }
    }

    /// A row without a type name ends the table.
    fn rows(&self) -> impl Iterator<Item = *const u8> {
        (0..)
            .map(|index| self.first.wrapping_add(index * self.stride))
            .take_while(|&row| self.type_name(row).is_some())
    }

    /// Java 8 has the shorter name.
    fn names_option_class(&self, row: *const u8) -> bool {
        self.type_name(row).is_some_and(|name| name == c"JVMFlag" || name == c"Flag")
    }

    fn type_name(&self, row: *const u8) -> Option<&'static CStr> {
        // SAFETY: rows come from `rows`, which stops at the table's end.
        unsafe { text(read(row, self.type_name)) }
    }

    /// # Safety
    /// `row` is a row of this table, and `T` is that column's type.
    unsafe fn cell<T>(&self, row: *const u8, column: &str) -> Option<T> {
        let symbol = format!("gHotSpotVM{}Entry{column}Offset", self.kind);
        // SAFETY: the caller names the column's type.
        unsafe { Some(read(row, exported(self.jvm, &symbol)?)) }
    }

    /// # Safety
    /// `row` is a row of this table, and that column holds C strings.
    unsafe fn text(&self, row: *const u8, column: &str) -> Option<&'static CStr> {
        // SAFETY: the caller names a column of C strings.
        unsafe { text(self.cell(row, column)?) }
    }
}

/// # Safety
/// `T` is the type of the variable of that name.
unsafe fn exported<T: Copy>(jvm: &Library, symbol: &str) -> Option<T> {
    // SAFETY: the caller names the variable's type.
    unsafe { jvm.get::<*const T>(symbol.as_bytes()).ok().map(|address| **address) }
}

/// # Safety
/// The record has a `T` at that offset.
unsafe fn read<T>(record: *const u8, offset: usize) -> T {
    // SAFETY: the caller names a field of the record, and its type.
    unsafe { record.add(offset).cast::<T>().read_unaligned() }
}

/// # Safety
/// `pointer` is null, or a C string that is never freed.
unsafe fn text(pointer: *const c_char) -> Option<&'static CStr> {
    // SAFETY: HotSpot's names are string literals.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })
}

/// The `java` launcher loads the JVM globally. A program that embeds it may not, but then the
/// loader knows it by its name.
#[cfg(unix)]
fn jvm() -> Option<Library> {
    use libloading::os::unix::{Library, RTLD_LAZY};
    // SAFETY: NOLOAD runs no initialiser.
    let named = unsafe { Library::open(Some("libjvm.so"), RTLD_LAZY | libc::RTLD_NOLOAD) };
    Some(named.unwrap_or_else(|_| Library::this()).into())
}

#[cfg(windows)]
fn jvm() -> Option<Library> {
    libloading::os::windows::Library::open_already_loaded("jvm.dll").ok().map(Into::into)
}
