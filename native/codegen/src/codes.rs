//! The codes that cross JNI, written once for Java's class `Codes` and for `native/jni`.

use crate::source_text::GENERATED;

/// Each group has a comment, and codes with their values.
const GROUPS: &[(&str, &[(&str, i32)])] = &[
    (
        "How the general entry reaches the arrays. The last is a copy against a guard page, for tests.",
        &[("ACCESS_PIN", 0), ("ACCESS_COPY", 1), ("ACCESS_GUARD", 2)],
    ),
    (
        "How a call through the general entry has ended. After all but the first, no array has changed.",
        &[
            ("CALL_DONE", 0),
            ("CALL_TOO_LARGE", 1),
            ("CALL_REJECTED", 2),
            ("CALL_NO_SCRATCH", 3),
            ("CALL_DOUBTFUL", 4),
        ],
    ),
    (
        "Who has served a call that was offered to the GPU. After GPU_LEFT, nothing is written.",
        &[("GPU_DONE", 0), ("GPU_LEFT", 1), ("GPU_FINISHED_ON_CPU", 2)],
    ),
    (
        "Who has served a long call. After the last two, nothing is written.",
        &[
            ("DRIVER_OURS", 0),
            ("DRIVER_LIBRARY", 1),
            ("DRIVER_DECLINED", 2),
            ("DRIVER_NO_WORKSPACE", 3),
        ],
    ),
    (
        "Why a library is refused.",
        &[
            ("REFUSED_OTHERWISE", 0),
            ("REFUSED_OLD_GLIBC", 1),
            ("REFUSED_WRONG_PRODUCTS", 2),
            ("REFUSED_WRONG_CORE_TYPE", 3),
        ],
    ),
    (
        "What a critical downcall returns after a panic: as an int, and as each half of a double.",
        &[("PANICKED", i32::MIN), ("PANICKED_BITS", 0x7ffb_adbd)],
    ),
];

/// The class's path below the source root, and its contents.
pub fn java() -> (String, String) {
    let codes =
        declare(GROUPS, |name, value| format!("  public static final int {name} = {value};\n"));
    let source = format!(
        "{GENERATED}\npackage dev.ferroblas.layout;\n\n/** The codes that cross JNI. */\n\
         public final class Codes {{\n{codes}\n  private Codes() {{}}\n}}\n"
    );
    ("dev/ferroblas/layout/Codes.java".into(), source)
}

pub fn rust() -> String {
    let codes = declare(GROUPS, |name, value| format!("pub const {name}: i32 = {value};\n"));
    format!("{GENERATED}\n{codes}")
}

/// Each group's comment, and each of its constants in the given syntax.
pub(crate) fn declare(
    groups: &[(&str, &[(&str, i32)])],
    syntax: impl Fn(&str, i32) -> String,
) -> String {
    let group = |(comment, constants): &(&str, &[(&str, i32)])| {
        let declared: String = constants.iter().map(|&(name, value)| syntax(name, value)).collect();
        format!("\n// {comment}\n{declared}")
    };
    groups.iter().map(group).collect()
}
