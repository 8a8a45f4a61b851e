//! The generator reads what the language allows, and stops on everything else.

use ferroblas_codegen::expression::Expr;
use ferroblas_codegen::model::Spec;
use ferroblas_codegen::{java, read, rust_entries};
use std::path::Path;

fn lapack(text: &str) -> anyhow::Result<Spec> {
    read::text([("lapack/example.spec", text)], "")
}

fn error(text: &str) -> String {
    format!("{:#}", lapack(text).and_then(|spec| java::sources(&spec)).unwrap_err())
}

fn class(text: &str, name: &str) -> String {
    let sources = java::sources(&lapack(text).unwrap()).unwrap();
    sources.into_iter().find(|(file, _)| file.ends_with(&format!("/{name}.java"))).unwrap().1
}

fn cost(expression: &str) -> Expr {
    let text =
        format!("define twice(n) = n + n\nroutine f\n  a int\n  b int\n  @cost {expression}");
    lapack(&text).unwrap().routines.remove(0).cost.unwrap()
}

#[test]
fn operators_bind_as_in_c() {
    assert_eq!(cost("a - b - 1"), cost("(a - b) - 1"));
    assert_eq!(cost("a + b * 2 % 3"), cost("a + ((b * 2) % 3)"));
    assert_eq!(
        cost("a < 1 || a <= b && b != 2 ? 1 : 0"),
        cost("((a < 1) || ((a <= b) && (b != 2))) ? 1 : 0")
    );
    assert_ne!(cost("a - b - 1"), cost("a - (b - 1)"));
}

#[test]
fn a_definition_takes_its_operand_whole() {
    assert_eq!(cost("twice(a - b) * 2"), cost("((a - b) + (a - b)) * 2"));
}

#[test]
fn a_question_mark_gives_both_precisions() {
    let spec = lapack("routine ?f\n  x real  # a comment\n  @java \"a # in quotes\"").unwrap();
    let names: Vec<_> = spec.routines.iter().map(|routine| &routine.name).collect();
    assert_eq!(names, ["df", "sf"]);
    assert_eq!(spec.routines[0].java_reason(), Some("a # in quotes"));
}

#[test]
fn mistakes_are_named_with_their_place() {
    for (text, expected) in [
        ("routine f\n  n int; >= m", "lapack/example.spec:2: `n int; >= m`: unknown name `m`"),
        ("routine f\n  n integer", "unknown kind `integer`"),
        ("routine f\n  x real", "`real` needs a `?`"),
        ("routine f\n  n int >= 0", "unexpected `>= 0`"),
        ("routine f\n  n int\n  n int", "`n` is declared twice"),
        ("routine f\n  job flag NV\n  a int[] in [job]", "expected Int but found Letter"),
        ("routine f\n  job flag NV\n  @empty job == 'n'", "upper-case"),
        ("routine f\n  a int[] in matrix(1, 1)", "no shape `matrix` takes 2 operands"),
        ("routine f\n  a int[] in [1]; keeps 1", "`keeps` is no clause for this kind"),
        ("routine f\n  a int[] in [la]\n  la length a", "must be the length of a `work` array"),
        ("routine f\n  @fast", "cannot read the attribute `@fast`"),
        ("routine f\n  @returns int\n  @gpu", "`@gpu` needs a native routine"),
        ("routine f\n  @kernel", "f has a `@kernel`, so it needs a row with a library cost"),
        ("routine f\n  @kernel if true", "only a partial kernel can have a condition"),
        ("routine f\n  w int[] work [1]\n  @kernel", "a kernel must be `partial`"),
        ("routine f\nroutine f", "f is in both"),
        ("define g(n) = g(n)\nroutine f\n  @cost g(1)", "may not be recursive"),
        ("routine f\n  @via g if true\nroutine g\n  n int", "f has no `n` to pass to g"),
    ] {
        assert!(error(text).contains(expected), "{text}: {}", error(text));
    }
}

#[test]
fn a_row_of_crossovers_must_match_the_spec() {
    for (rows, expected) in [
        ("g\t1\t1\t-", "`g` is no routine"),
        ("f\t1\t1\t-\nf\t2\t2\t-", "`f` has two rows"),
        ("f\t1\t1\t9", "f has a library cost, but no `@kernel`"),
        ("f\t1\tsoon\t-", "invalid digit"),
        ("f\t1\t1", "a name and three costs"),
        ("f@sse\t1\t1\t-", "`sse` is none of"),
    ] {
        let error = read::text([("lapack/example.spec", "routine f")], &format!("routine\n{rows}"))
            .unwrap_err();
        assert!(format!("{error:#}").contains(expected), "{rows}: {error:#}");
    }
}

#[test]
fn a_crossover_may_differ_by_instruction_set() {
    let table = "routine\ndf\t1\t20\t-\ndf@avx512\t1\t30\t-";
    let spec = read::text([("lapack/example.spec", "routine df\n  a double[] inout [1]")], table);
    let sources = java::sources(&spec.unwrap()).unwrap();
    let (_, class) = sources.iter().find(|(file, _)| file.ends_with("/Df.java")).unwrap();
    assert!(class.contains(r#"Routing.hasKernelsFor("avx512") ? 30L : 20L"#), "{class}");
}

#[test]
fn a_partial_kernel_gets_no_workspace_and_comes_before_the_screen() {
    let text = "routine df\n  a double[] inout [1]\n  work double[] work [lwork]\n  lwork length work\n  info info\n  @iterates\n  @kernel partial";
    let spec = read::text([("lapack/example.spec", text)], "routine\ndf\t0\t0\tnever").unwrap();
    let entries = rust_entries::source(&spec).unwrap();
    assert!(
        entries.contains("fn ferroblas_df(binding: i64, a: jarray, a_offset: i32) -> i32"),
        "{entries}"
    );
    let sources = java::sources(&spec).unwrap();
    let (_, class) = sources.iter().find(|(file, _)| file.ends_with("/Df.java")).unwrap();
    assert!(class.find("inKernel(").unwrap() < class.find("hasNonFinite(").unwrap());
}

#[test]
fn a_product_that_could_overflow_saturates() {
    let source = class("routine f\n  n int\n  a int[] in [4 * n * n]", "F");
    assert!(source.contains("Extents.times(((long) 4 * n), n)"), "{source}");
}

#[test]
fn contents_are_read_only_after_their_array_is_checked() {
    let text = "routine f\n  a int[] out [p[1]]\n  p int[] in [1]; require p[1] > 0";
    let source = class(text, "F");
    let at = |statement: &str| source.find(statement).unwrap();
    assert!(at("Check.array(NAME, \"p\"") < at("Check.unmet(NAME, 2"));
    assert!(at("Check.unmet(NAME, 2") < at("Check.array(NAME, \"a\""));
}

#[test]
fn an_ml_routine_is_checked_but_has_neither_f2j_nor_a_netlib_adapter() {
    let generate = |text, crossovers| java::sources(&read::text([("ml.spec", text)], crossovers)?);
    let (text, table) = ("routine f\n  a int[] in [2]", "routine");
    let sources = generate(text, table).unwrap();
    let callers: Vec<_> = sources.iter().filter(|(_, source)| source.contains(" f(")).collect();
    assert!(matches!(callers[..], [(file, _)] if file.ends_with("/Ml.java")));
    let (_, class) = sources.iter().find(|(file, _)| file.ends_with("/F.java")).unwrap();
    assert!(class.contains("Check.array") && class.contains("cross(KERNEL"));
    assert!(!class.contains("F2j"));
    assert!(
        generate(text, "routine\nf\t1\t1\t-").unwrap_err().to_string().contains("only one tier")
    );
    assert!(
        generate("routine f\n  @gpu", table).unwrap_err().to_string().contains("can only have")
    );
}

#[test]
fn the_real_specification_gives_the_same_code_each_time() {
    let generate = || {
        let spec = read::folder(Path::new("../../spec")).unwrap();
        (java::sources(&spec).unwrap(), rust_entries::source(&spec).unwrap())
    };
    let first = generate();
    assert!(first.1.contains("fn Java_dev_ferroblas_routines_blas_Dgemm_enter"));
    assert!(first == generate());
}
