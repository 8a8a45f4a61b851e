//! The layout in which Java describes a call to native code, written once for both sides, and a
//! hash by which the jar knows a library that reads it alike.
//!
//! A call is a header and then a slot of longs for each argument.

use crate::model::Spec;
use crate::source_text::GENERATED;
use crate::{codes, rust_entries};
use anyhow::Result;

/// Each group has a comment, and constants with their values.
const GROUPS: &[(&str, &[(&str, i32)])] = &[
    (
        "The most slots after the header, and the longs in each.",
        &[("MOST_ARGUMENTS", 32), ("LONGS", 12)],
    ),
    (
        "Where in a slot its kind and its value are. An array's value is its offset.",
        &[("AT_KIND", 0), ("AT_VALUE", 1)],
    ),
    ("Of a text: its letters, to the end of the slot.", &[("AT_LETTERS", 2)]),
    (
        "Of a workspace's length: that workspace's argument, and whether a query reads no array.",
        &[("AT_WORK", 2), ("AT_IS_OF_SCALARS", 3)],
    ),
    ("Of a callback: the type of its arguments.", &[("AT_REAL", 2)]),
    (
        "Of any array: which of the call's distinct arrays it is, its type, and its extent.",
        &[("AT_ARRAY", 2), ("AT_ELEMENT", 3), ("AT_EXTENT", 4)],
    ),
    (
        "Of an input or output: its region, and its traits with the longest side above them.",
        &[
            ("AT_ROWS", 5),
            ("AT_COLUMNS", 6),
            ("AT_BELOW", 7),
            ("AT_ABOVE", 8),
            ("AT_STEP", 9),
            ("AT_START", 10),
            ("AT_TRAITS", 11),
        ],
    ),
    (
        "Of a workspace: the length that a library may use, and how much of it is results.",
        &[("AT_LIBRARY", 5), ("AT_KEEPS", 6)],
    ),
    (
        "The kinds of slot.",
        &[
            ("VALUE", 0),
            ("FLAG", 1),
            ("TEXT", 2),
            ("LENGTH", 3),
            ("INPUT", 4),
            ("OUTPUT", 5),
            ("WORK", 6),
            ("SELECT", 7),
        ],
    ),
    ("The types of element.", &[("INT", 0), ("FLOAT", 1), ("DOUBLE", 2)]),
    (
        "An output's traits, and how many bits they take.",
        &[("WHOLE", 1), ("FACTOR", 2), ("TRAIT_BITS", 2)],
    ),
];

/// The class's path below the source root, and its contents.
pub fn java(spec: &Spec) -> Result<(String, String)> {
    let constants = codes::declare(GROUPS, |name, value| {
        format!("  public static final int {name} = {value};\n")
    });
    let source = format!(
        "{GENERATED}\npackage dev.ferroblas.layout;\n\n/** How a call is laid out for native code. */\n\
         public final class SlotLayout {{\n  public static final String INTERFACE_HASH = \"{}\";\n\
         {constants}\n  private SlotLayout() {{}}\n}}\n",
        hash(spec)?
    );
    Ok(("dev/ferroblas/layout/SlotLayout.java".into(), source))
}

pub fn rust(spec: &Spec) -> Result<String> {
    let constants = codes::declare(GROUPS, |name, value| {
        let is_index = name.starts_with("AT_") || ["MOST_ARGUMENTS", "LONGS"].contains(&name);
        format!("pub const {name}: {} = {value};\n", if is_index { "usize" } else { "i64" })
    });
    Ok(format!("{GENERATED}\npub const INTERFACE_HASH: &str = \"{}\";\n{constants}", hash(spec)?))
}

/// Of the layout, the codes and of every generated entry. It is FNV-1a: the standard library's hash may differ
/// between the compilers that build one release's platforms.
fn hash(spec: &Spec) -> Result<String> {
    let text = codes::declare(GROUPS, |name, value| format!("{name}={value}"))
        + &codes::rust()
        + &rust_entries::source(spec)?;
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Ok(format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)))
}
