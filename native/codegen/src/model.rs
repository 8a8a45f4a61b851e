//! What `spec/` says, with `?`, `@let` and `define` expanded. `spec/README.md` gives the meanings.

use crate::expression::Expr;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Spec {
    /// In order of family, then name.
    pub routines: Vec<Routine>,
}

impl Spec {
    pub fn family(&self, family: Family) -> impl Iterator<Item = &Routine> {
        self.routines.iter().filter(move |routine| routine.family == family)
    }

    /// The routine of that name that F2J has.
    pub fn in_f2j(&self, name: &str) -> Option<&Routine> {
        self.routines.iter().find(|routine| routine.name == name && routine.is_in_f2j())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    #[default]
    Blas,
    Lapack,
    Arpack,
    /// Routines that netlib lacks. No library has them, so they run on our kernels or in our Java.
    Ml,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Blas, Self::Lapack, Self::Arpack, Self::Ml];

    pub fn name(self) -> &'static str {
        match self {
            Self::Blas => "blas",
            Self::Lapack => "lapack",
            Self::Arpack => "arpack",
            Self::Ml => "ml",
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Routine {
    pub name: String,
    /// The name as written, such as `?gesv`.
    pub pattern: String,
    pub family: Family,
    /// Relative to `spec/`.
    pub file: String,
    pub arguments: Vec<Argument>,
    pub returns: Option<Scalar>,
    pub cost: Option<Expr>,
    pub empty: Option<Expr>,
    pub java: Vec<JavaRule>,
    /// Present for `@iterates`: the integer outputs after non-finite input, where not the default.
    pub iterates: Option<Vec<Assignment>>,
    /// Major * 10000 + minor * 100 + patch, or 0.
    pub since: u32,
    pub signature: Option<Signature>,
    pub resumes: Option<Resumes>,
    pub via: Option<Via>,
    pub fallback: Option<String>,
    pub driver: bool,
    /// The rows that take the place of `crossover` on an instruction set.
    pub crossover_by_set: Vec<(String, Crossover)>,
    /// A stride whose sign is ignored.
    pub unsigned: Option<String>,
    pub gpu: bool,
    /// Which calls a GPU is offered, where not all.
    pub gpu_when: Option<Expr>,
    pub answers: bool,
    pub overflows: Option<Overflows>,
    pub kernel: Option<Kernel>,
    pub java_kernel: Option<JavaKernel>,
    pub crossover: Option<Crossover>,
}

impl Routine {
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.name == name)
    }

    pub fn arrays(&self) -> impl Iterator<Item = (&Argument, &Array)> {
        self.arguments.iter().filter_map(|argument| Some((argument, argument.array()?)))
    }

    pub fn info(&self) -> Option<&Argument> {
        self.arguments.iter().find(|argument| matches!(argument.kind, Kind::Info))
    }

    /// Each `length` argument with the name of its array.
    pub fn lengths(&self) -> impl Iterator<Item = (&Argument, &str)> {
        self.arguments.iter().filter_map(|argument| match &argument.kind {
            Kind::Length { array } => Some((argument, array.as_str())),
            _ => None,
        })
    }

    /// Why no call ever runs natively, if none does.
    pub fn java_reason(&self) -> Option<&str> {
        let always = self.java.iter().find(|rule| rule.when.is_none());
        always.map(|rule| rule.reason.as_str())
    }

    pub fn has_factor(&self) -> bool {
        self.arrays().any(|(_, array)| array.factor)
    }

    /// `Double` or `Float`, as in the names of classes that exist in both precisions.
    pub fn precision(&self) -> &'static str {
        let is_double = self.arrays().any(|(_, array)| array.scalar == Scalar::Double);
        if is_double { "Double" } else { "Float" }
    }

    pub fn is_in_f2j(&self) -> bool {
        self.signature != Some(Signature::New) && self.family != Family::Ml
    }

    pub fn has_partial_kernel(&self) -> bool {
        self.kernel.as_ref().is_some_and(|kernel| kernel.partial)
    }

    /// Whether it has a kernel that can stand wherever a library's routine can.
    pub fn has_complete_kernel(&self) -> bool {
        self.kernel.is_some() && !self.has_partial_kernel()
    }

    /// Whether an entry of its own, which spares short calls the general one's cost, serves libraries too.
    pub fn enters_libraries(&self) -> bool {
        match self.family {
            _ if self.java_reason().is_some() || self.has_partial_kernel() => false,
            Family::Blas => true,
            Family::Lapack => self.kernel.is_some(),
            Family::Arpack | Family::Ml => false,
        }
    }

    /// Whether its kernel may take scratch memory even for a short call.
    pub fn may_lease(&self) -> bool {
        self.family == Family::Lapack || self.has_partial_kernel()
    }

    /// What native code gets. A partial kernel brings its own workspace, and returns `info`.
    pub fn kernel_arguments(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|argument| {
            let is_work = argument.array().is_some_and(|array| array.intent == Intent::Work);
            !(self.has_partial_kernel()
                && (is_work || matches!(argument.kind, Kind::Length { .. } | Kind::Info)))
        })
    }

    /// The first scalar that is only an output.
    pub fn scalar_output(&self) -> Option<(&Argument, Scalar)> {
        self.arguments.iter().find_map(|argument| match argument.kind {
            Kind::Reference { scalar, intent: Intent::Out } => Some((argument, scalar)),
            _ => None,
        })
    }

    /// What its own entries return: a scalar output, else `info`, else the function's value.
    pub fn entry_result(&self) -> Option<Scalar> {
        match self.scalar_output() {
            Some(_) => Some(Scalar::Double),
            None if self.info().is_some() || self.has_partial_kernel() => Some(Scalar::Int),
            None => self.returns,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Argument {
    pub name: String,
    #[serde(flatten)]
    pub kind: Kind,
    pub rules: Vec<Rule>,
    /// The `if` clause.
    pub referenced: Option<Expr>,
    pub given: Option<Expr>,
    /// When a real scalar is screened for NaN and infinity.
    pub screened: Option<Expr>,
}

impl Argument {
    pub fn array(&self) -> Option<&Array> {
        match &self.kind {
            Kind::Array(array) => Some(array),
            _ => None,
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    Value {
        scalar: Scalar,
    },
    /// No letters means any.
    Flag {
        letters: Option<String>,
    },
    Text,
    Reference {
        scalar: Scalar,
        intent: Intent,
    },
    FlagReference {
        letters: Option<String>,
        intent: Intent,
    },
    Array(Box<Array>),
    Length {
        array: String,
    },
    Info,
    Select {
        arity: usize,
        scalar: Scalar,
    },
}

#[derive(Debug, Serialize)]
pub struct Array {
    pub scalar: Scalar,
    pub intent: Intent,
    pub shape: Shape,
    pub reads: Option<Shape>,
    pub library: Option<Expr>,
    pub keeps: Option<Expr>,
    /// Whether a workspace query references it too.
    pub queried: bool,
    /// When the routine may write every element of the shape.
    pub whole: Option<Expr>,
    /// Whether it returns a triangular factor, whose pivots F2J may have to judge.
    pub factor: bool,
    /// When the shape is only a bound, so that a shorter array may do.
    pub bound: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scalar {
    Int,
    Float,
    Double,
    Bool,
}

impl Scalar {
    pub fn is_real(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    In,
    Out,
    Inout,
    Work,
    Restored,
}

impl Intent {
    pub fn is_input(self) -> bool {
        matches!(self, Self::In | Self::Inout | Self::Restored)
    }

    pub fn is_output(self) -> bool {
        matches!(self, Self::Out | Self::Inout)
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Shape {
    Row { n: Expr },
    Vector { n: Expr, inc: Expr },
    Matrix { rows: Expr, cols: Expr, ld: Expr },
    Triangle { uplo: Expr, n: Expr, ld: Expr },
    Diagonals { rows: Expr, cols: Expr, below: Expr, above: Expr, ld: Expr },
    Band { rows: Expr, cols: Expr, below: Expr, above: Expr, ld: Expr },
}

impl Shape {
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Row { n } => vec![n],
            Self::Vector { n, inc } => vec![n, inc],
            Self::Matrix { rows, cols, ld } => vec![rows, cols, ld],
            Self::Triangle { uplo, n, ld } => vec![uplo, n, ld],
            Self::Diagonals { rows, cols, below, above, ld }
            | Self::Band { rows, cols, below, above, ld } => vec![rows, cols, below, above, ld],
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Rule {
    pub test: Test,
    /// The bound, or for `require` the condition.
    pub value: Expr,
    /// `value` as written, for messages.
    pub text: String,
    pub when: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    AtLeast,
    AtMost,
    Above,
    Below,
    Not,
    Require,
}

#[derive(Debug, Serialize)]
pub struct JavaRule {
    pub reason: String,
    pub when: Option<Expr>,
}

#[derive(Debug, Serialize)]
pub struct Assignment {
    pub argument: String,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Signature {
    Old,
    New,
}

/// What a routine forms of its inputs without scaling them first.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Overflows {
    Sums,
    Squares,
}

#[derive(Debug, Serialize)]
pub struct Resumes {
    pub array: String,
    pub starts: Expr,
    pub ends: Expr,
}

#[derive(Debug, Serialize)]
pub struct Via {
    pub routine: String,
    pub when: Expr,
}

#[derive(Debug, Default, Serialize)]
pub struct Kernel {
    pub partial: bool,
    pub when: Option<Expr>,
}

#[derive(Debug, Default, Serialize)]
pub struct JavaKernel {
    /// The class in `dev.ferroblas.kernels`, less its precision; else the family's own.
    pub class: Option<String>,
    pub when: Option<Expr>,
}

/// A row of `crossovers.tsv`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Crossover {
    pub scalar: i64,
    pub vector: i64,
    pub library: Option<i64>,
}
