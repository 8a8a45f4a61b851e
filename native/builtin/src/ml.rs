//! The entry points of the routines in `spec/ml.spec`.

use crate::fortran::{Array, Flag, Length, size};
use ferroblas_kernels::HasKernels;
use ferroblas_ml::{MlKernels, Path, Sigmoid, Sparse};

/// Declares the entry points, and `kernel` to look them up.
macro_rules! named_entry_points {
    ($(fn $name:ident($($argument:tt)*) $(-> $result:ty)? $body:block)*) => {
        $(
            /// # Safety
            /// The arguments are legal, and each array covers the shape that they give it.
            unsafe extern "C-unwind" fn $name($($argument)*) $(-> $result)? {
                // SAFETY: by the caller's promise, since each body views its arrays in those shapes.
                unsafe { $body }
            }
        )*

        pub(crate) fn kernel(name: &str) -> Option<*const ()> {
            match name {
                $(stringify!($name) => Some($name as *const ()),)*
                _ => None,
            }
        }
    };
}

/// # Safety
/// `starts` has `m + 1` elements, and the other two have as many as its last says.
unsafe fn sparse<'a, T: Copy>(
    m: &i32,
    starts: &'a Array<i32>,
    indices: &'a Array<i32>,
    values: &'a Array<T>,
) -> Sparse<'a, T> {
    // SAFETY: by the caller's promise.
    let starts = unsafe { starts.list(&(m + 1)) };
    let entries = starts.get(size(m)) - starts.get(0);
    // SAFETY: by the caller's promise.
    unsafe { Sparse { starts, indices: indices.list(&entries), values: values.list(&entries) } }
}

named_entry_points! {
    fn dsprk(n: &i32, m: &i32, a: Array<f64>, w: Array<f64>, ap: Array<f64>) {
        MlKernels::best().sprk(a.matrix(n, m, n), w.list(m), ap.packed_upper(n));
    }

    fn smatmul(transa: Flag, transb: Flag, m: &i32, n: &i32, k: &i32, alpha: &f32, a: Array<f32>, lda: &i32,
               b: Array<f32>, ldb: &i32, beta: &f32, c: Array<f32>, ldc: &i32, _: Length, _: Length) {
        let (a, b) = (a.operand(transa, m, k, lda), b.operand(transb, k, n, ldb));
        f32::kernels().matmul(*alpha, a, b, *beta, c.matrix(m, n, ldc));
    }

    fn dmatmul(transa: Flag, transb: Flag, m: &i32, n: &i32, k: &i32, alpha: &f64, a: Array<f64>, lda: &i32,
               b: Array<f64>, ldb: &i32, beta: &f64, c: Array<f64>, ldc: &i32, _: Length, _: Length) {
        let (a, b) = (a.operand(transa, m, k, lda), b.operand(transb, k, n, ldb));
        f64::kernels().matmul(*alpha, a, b, *beta, c.matrix(m, n, ldc));
    }

    fn dwiden(n: &i32, x: Array<f32>, y: Array<f64>) {
        MlKernels::best().widen(x.list(n), y.list(n));
    }

    fn dldastep(k: &i32, m: &i32, a: Array<f64>, x: Array<f64>, counts: Array<f64>, least: &f64,
                ratios: Array<f64>, y: Array<f64>) {
        MlKernels::best().lda_step(a.matrix(k, m, k), x.list(k), counts.list(m), *least, ratios.list(m), y.list(k));
    }

    fn sgather(k: &i32, m: &i32, n: &i32, starts: Array<i32>, indices: Array<i32>, values: Array<f32>,
               w: Array<f32>, y: Array<f32>) {
        MlKernels::best().sgather(sparse(m, &starts, &indices, &values), w.matrix(k, n, k), y.matrix(k, m, k));
    }

    fn dgather(k: &i32, m: &i32, n: &i32, starts: Array<i32>, indices: Array<i32>, values: Array<f64>,
               w: Array<f64>, y: Array<f64>) {
        MlKernels::best().dgather(sparse(m, &starts, &indices, &values), w.matrix(k, n, k), y.matrix(k, m, k));
    }

    fn dscatter(k: &i32, m: &i32, n: &i32, starts: Array<i32>, indices: Array<i32>, values: Array<f64>,
                y: Array<f64>, w: Array<f64>) {
        MlKernels::best().scatter(sparse(m, &starts, &indices, &values), y.matrix(k, m, k), w.matrix(k, n, k));
    }

    fn dcombine(k: &i32, n: &i32, entries: &i32, indices: Array<i32>, values: Array<f64>, w: Array<f64>,
                y: Array<f64>) {
        MlKernels::best().combine(indices.list(entries), values.list(entries), w.matrix(k, n, k), y.list(k));
    }

    fn dspgemm(m: &i32, n: &i32, k: &i32, astarts: Array<i32>, aindices: Array<i32>, avalues: Array<f64>,
               bstarts: Array<i32>, bindices: Array<i32>, bvalues: Array<f64>, c: Array<f64>) {
        let (a, b) = (sparse(k, &astarts, &aindices, &avalues), sparse(n, &bstarts, &bindices, &bvalues));
        MlKernels::best().spgemm(a, b, c.matrix(m, n, m));
    }

    fn dspsprk(n: &i32, m: &i32, starts: Array<i32>, indices: Array<i32>, values: Array<f64>, w: Array<f64>,
               ap: Array<f64>, work: Array<i32>) {
        let x = sparse(m, &starts, &indices, &values);
        let packed = ap.list(&((size(n) * (size(n) + 1) / 2) as i32));
        MlKernels::best().sparse_sprk(size(n), x, w.list(m), packed, work.list(&(n + 2 * x.values.len() as i32)));
    }

    fn dmoments(n: &i32, m: &i32, weight: &f64, x: Array<f64>, weights: Array<f64>, means: Array<f64>,
                deviations: Array<f64>) {
        MlKernels::best().moments(*weight, x.list(n), weights.list(n), means.list(n), deviations.list(m));
    }

    fn dmahalanobis(n: &i32, m: &i32, r: Array<f64>, ldr: &i32, x: Array<f64>, squares: Array<f64>) {
        MlKernels::best().mahalanobis(r.matrix(n, &(n + 1), ldr), x.matrix(n, m, n), squares.list(m));
    }

    fn dminhash(k: &i32, entries: &i32, prime: &i32, indices: Array<i32>, a: Array<i32>, b: Array<i32>,
                least: Array<f64>) {
        MlKernels::best().min_hash(*prime, indices.list(entries), a.list(k), b.list(k), least.list(k));
    }

    fn dridge(n: &i32, alpha: &f64, divisors: Array<f64>, x: Array<f64>, g: Array<f64>) -> f64 {
        MlKernels::best().ridge(*alpha, divisors.list(n), x.list(n), g.list(n))
    }

    fn dlasso(n: &i32, penalties: Array<f64>, x: Array<f64>, g: Array<f64>, y: Array<f64>) -> f64 {
        MlKernels::best().lasso(penalties.list(n), x.list(n), g.list(n), y.list(n))
    }

    fn dorthant(n: &i32, step: &f64, x: Array<f64>, d: Array<f64>, g: Array<f64>, y: Array<f64>) {
        MlKernels::best().orthant(*step, x.list(n), d.list(n), g.list(n), y.list(n));
    }

    fn ddownhill(n: &i32, d: Array<f64>, g: Array<f64>, y: Array<f64>) {
        MlKernels::best().downhill(d.list(n), g.list(n), y.list(n));
    }

    fn dsigmoid(n: &i32, x: Array<f64>, y: Array<f64>) {
        MlKernels::best().sigmoid(x.list(n), y.list(n));
    }

    fn dsigmoidback(n: &i32, z: Array<f64>, d: Array<f64>, y: Array<f64>) {
        MlKernels::best().sigmoid_back(z.list(n), d.list(n), y.list(n));
    }

    fn dsoftmax(k: &i32, m: &i32, labels: Array<i32>, weights: Array<f64>, margins: Array<f64>) -> f64 {
        MlKernels::best().softmax(labels.list(m), weights.list(m), margins.matrix(k, m, k))
    }

    fn dlogistic(m: &i32, labels: Array<i32>, weights: Array<f64>, margins: Array<f64>) -> f64 {
        MlKernels::best().logistic(labels.list(m), weights.list(m), margins.list(m))
    }

    fn stoptwo(k: &i32, m: &i32, a: Array<f32>, rows: Array<i32>, top: Array<f32>) {
        MlKernels::best().top_two(a.matrix(k, m, k), rows.list(m), top.matrix(&2, m, &2));
    }

    fn ddirichlet(job: Flag, n: &i32, total: &f64, x: Array<f64>, y: Array<f64>, _: Length) {
        MlKernels::best().dirichlet(job.is(b'E'), *total, x.list(n), y.list(n));
    }

    fn dpairsum(k: &i32, n: &i32, entries: &i32, indices: Array<i32>, values: Array<f64>, v: Array<f64>,
                sums: Array<f64>) -> f64 {
        MlKernels::best().pair_sum(indices.list(entries), values.list(entries), v.matrix(k, n, k), sums.list(k))
    }

    fn dpairgrad(k: &i32, n: &i32, entries: &i32, indices: Array<i32>, values: Array<f64>, v: Array<f64>,
                 sums: Array<f64>, alpha: &f64, g: Array<f64>) {
        let (indices, values) = (indices.list(entries), values.list(entries));
        MlKernels::best().pair_gradient(indices, values, v.matrix(k, n, k), sums.list(k), *alpha, g.matrix(k, n, k));
    }

    fn sskipgram(k: &i32, n: &i32, count: &i32, contexts: Array<i32>, depth: &i32, path: Array<i32>,
                 codes: Array<i32>, rate: &f64, limit: &f32, steps: &f64, size: &i32, sigmoid: Array<f32>,
                 words: Array<f32>, nodes: Array<f32>, updates: Array<i32>) {
        let path = Path { nodes: path.list(depth), codes: codes.list(depth) };
        let sigmoid = Sigmoid { limit: *limit, steps: *steps, table: sigmoid.list(size) };
        let (words, nodes) = (words.matrix(k, n, k), nodes.matrix(k, n, k));
        MlKernels::best().skip_gram(contexts.list(count), path, *rate, sigmoid, words, nodes, updates.list(n));
    }
}
