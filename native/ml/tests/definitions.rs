//! Seeded tests of the routines that netlib lacks, against plain loops, on each instruction set.

use fastrand::Rng;
use ferroblas_kernels::{InstructionSet, Matrix, Triangle, Uplo, Vector};
use ferroblas_ml::{MlKernels, Path, Sigmoid, Sparse};

/// The starts, the indices and the values of a sparse matrix.
type Compressed = (Vec<i32>, Vec<i32>, Vec<f64>);

/// Every tail of every strip, and more than one strip.
fn each_size(property: impl Fn(MlKernels, usize, &mut Rng)) {
    for own in InstructionSet::ALL.into_iter().filter_map(MlKernels::on) {
        let random = &mut Rng::with_seed(7);
        (0..=60).chain([97, 100, 131]).for_each(|size| property(own, size, random));
    }
}

/// Eighths, whose sums of products are exact in any order.
fn exact(len: usize, random: &mut Rng) -> Vec<f64> {
    (0..len).map(|_| f64::from(random.i8(-8..=8)) / 8.0).collect()
}

fn indices(len: usize, size: usize, random: &mut Rng) -> Vec<i32> {
    (0..len).map(|_| random.usize(..size) as i32).collect()
}

fn single(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}

fn list<T: Copy>(slice: &mut [T]) -> Vector<'_, T> {
    Vector::from_slice(slice)
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        let near = (found - expected).abs() <= tolerance * expected.abs().max(1.0);
        let same = found == expected || (found.is_nan() && expected.is_nan());
        assert!(near || same, "{found:e}, not {expected:e}");
    }
}

#[test]
fn sprk_adds_the_upper_triangle_and_nothing_after_it() {
    each_size(|own, n, random| {
        let m = [0, 1, 7, 64, 70][n % 5];
        let (mut a, mut w) = (exact(n * m, random), exact(m, random));
        let mut packed = exact(n * (n + 1) / 2 + 20, random);
        let mut expected = packed.clone();
        for (j, i) in (0..n).flat_map(|j| (0..=j).map(move |i| (j, i))) {
            expected[j * (j + 1) / 2 + i] +=
                (0..m).map(|p| w[p] * a[p * n + i] * a[p * n + j]).sum::<f64>();
        }
        let upper = Triangle::from_slice(&mut packed, n, Uplo::Upper);
        own.sprk(Matrix::from_slice(&mut a, n, m), list(&mut w), upper);
        assert_eq!(packed, expected);
    });
}

#[test]
fn mahalanobis_is_the_squared_norm_of_the_whitened_point() {
    each_size(|own, n, random| {
        let m = [0, 1, 6, 7, 17][n % 5];
        let (mut factor, mut points) = (exact(n * (n + 1), random), exact(n * m, random));
        (0..n).for_each(|j| factor[j * n + j + 1..(j + 1) * n].fill(0.0));
        let whitened = |j: usize, i: usize| {
            (0..n).map(|p| factor[p * n + i] * points[j * n + p]).sum::<f64>() - factor[n * n + i]
        };
        let expected: Vec<f64> =
            (0..m).map(|j| (0..n).map(|i| whitened(j, i).powi(2)).sum()).collect();
        let mut squares = vec![f64::NAN; m];
        let factor = Matrix::from_slice(&mut factor, n, n + 1);
        own.mahalanobis(factor, Matrix::from_slice(&mut points, n, m), list(&mut squares));
        assert_eq!(squares, expected);
    });
}

#[test]
fn moments_are_those_of_the_elements_that_are_not_zero() {
    each_size(|own, n, random| {
        let mut rows: Vec<_> = (0..9).map(|_| exact(n, random)).collect();
        let [mut weights, mut means, mut deviations] = [(); 3].map(|()| vec![0.0; n]);
        for row in &mut rows {
            own.moments(
                0.5,
                list(row),
                list(&mut weights),
                list(&mut means),
                list(&mut deviations),
            );
        }
        for i in 0..n {
            let column: Vec<_> = rows.iter().map(|row| row[i]).filter(|&x| x != 0.0).collect();
            let mean = column.iter().sum::<f64>() / column.len() as f64;
            let spread = column.iter().map(|x| 0.5 * (x - mean).powi(2)).sum();
            let expected = [0.5 * column.len() as f64, mean, spread];
            assert_near(&[weights[i], means[i], deviations[i]], &expected, 1e-14);
        }
    });
}

#[test]
fn sparse_products_follow_their_indices() {
    each_size(|own, k, random| {
        let (m, n) = (4, 9);
        let mut starts = [5, 5, 6, 19, 26];
        let (mut at, mut values) = (indices(21, n, random), exact(21, random));
        let (mut w, mut y) = (exact(k * n + 20, random), exact(k * m + 20, random));
        let (mut gathered, mut scattered) = (y.clone(), w.clone());
        for (j, i) in (0..m).flat_map(|j| (0..k).map(move |i| (j, i))) {
            for p in starts[j] as usize - 5..starts[j + 1] as usize - 5 {
                gathered[j * k + i] += values[p] * w[at[p] as usize * k + i];
                scattered[at[p] as usize * k + i] += values[p] * y[j * k + i];
            }
        }
        let (starts, indices) = (list(&mut starts), list(&mut at));
        let (mut few, mut narrow, mut sums) = (single(&values), single(&w), single(&y));
        let x = Sparse { starts, indices, values: list(&mut few) };
        own.sgather(x, Matrix::from_slice(&mut narrow, k, n), Matrix::from_slice(&mut sums, k, m));
        assert_eq!(sums, single(&gathered));

        let (x, mut sums) = (Sparse { starts, indices, values: list(&mut values) }, y.clone());
        own.dgather(x, Matrix::from_slice(&mut w, k, n), Matrix::from_slice(&mut sums, k, m));
        own.scatter(x, Matrix::from_slice(&mut y, k, m), Matrix::from_slice(&mut w, k, n));
        assert_eq!((sums, w), (gathered, scattered));
    });
}

#[test]
#[should_panic(expected = "an index is out of range")]
fn an_index_that_changed_after_its_check_is_not_followed() {
    let (mut starts, mut at, mut values) = ([0, 1], [-1], [1.0]);
    let x = Sparse { starts: list(&mut starts), indices: list(&mut at), values: list(&mut values) };
    let (mut y, mut w) = ([0.0; 2], [0.0; 4]);
    MlKernels::best().scatter(
        x,
        Matrix::from_slice(&mut y, 2, 1),
        Matrix::from_slice(&mut w, 2, 2),
    );
}

#[test]
fn the_pair_sum_and_its_gradient_are_those_of_the_definition() {
    each_size(|own, k, random| {
        let (n, entries) = (7, k % 6);
        let (mut at, mut x) = (indices(entries, n, random), exact(entries, random));
        let (mut v, mut g) = (exact(k * n, random), exact(k * n, random));
        let (mut total, mut gradient) = (0.0, g.clone());
        for (p, q) in
            (0..entries).flat_map(|p| (0..entries).map(move |q| (p, q))).filter(|(p, q)| p != q)
        {
            for i in 0..k {
                let (own_place, other) = (at[p] as usize * k + i, v[at[q] as usize * k + i]);
                total += 0.5 * x[p] * x[q] * v[own_place] * other;
                gradient[own_place] -= 2.0 * x[p] * x[q] * other;
            }
        }
        let mut sums = vec![f64::NAN; k];
        let (at, x, v, sums) =
            (list(&mut at), list(&mut x), Matrix::from_slice(&mut v, k, n), list(&mut sums));
        assert_eq!(own.pair_sum(at, x, v, sums), total);
        own.pair_gradient(at, x, v, sums, -2.0, Matrix::from_slice(&mut g, k, n));
        assert_eq!(g, gradient);
    });
}

#[test]
fn top_two_finds_the_first_of_equals_and_passes_over_nan() {
    each_size(|own, size, random| {
        let k = size + 1;
        let mut a: Vec<_> = (0..k).map(|_| -f32::from(random.u8(1..40))).collect();
        a[k / 2] = if k > 1 { f32::NAN } else { a[0] };
        let mut order: Vec<_> = (0..k).filter(|&i| !a[i].is_nan()).collect();
        order.sort_by(|&i, &j| a[j].total_cmp(&a[i]));
        let expected = [a[order[0]], order.get(1).map_or(f32::NEG_INFINITY, |&i| a[i])];
        let (mut row, mut top) = ([-1], [0.0; 2]);
        own.top_two(
            Matrix::from_slice(&mut a, k, 1),
            list(&mut row),
            Matrix::from_slice(&mut top, 2, 1),
        );
        assert_eq!((row[0] as usize, top), (order[0], expected));
    });
}

#[test]
fn the_losses_are_cross_entropies_at_every_scale() {
    each_size(|own, m, random| {
        let (k, scale) = (2 + m % 9, [1.0, 1e-300, 30.0, 300.0][m % 4]);
        let (mut labels, mut weights) = (indices(m, k, random), exact(m, random));
        weights.iter_mut().for_each(|weight| *weight = weight.max(0.0));
        let mut margins: Vec<_> =
            exact(k * m, random).iter().map(|margin| margin * scale).collect();
        let (mut loss, mut gradient) = (0.0, vec![]);
        for (j, column) in margins.chunks(k).enumerate() {
            let chance =
                |i: usize| 1.0 / column.iter().map(|other| (other - column[i]).exp()).sum::<f64>();
            loss -= weights[j] * chance(labels[j] as usize).ln();
            gradient.extend(
                (0..k).map(|i| weights[j] * (chance(i) - f64::from(i as i32 == labels[j]))),
            );
        }
        let mut differences: Vec<_> =
            margins.chunks(k).map(|column| column[1] - column[0]).collect();
        let found = own.softmax(
            list(&mut labels),
            list(&mut weights),
            Matrix::from_slice(&mut margins, k, m),
        );
        assert_near(&[found], &[loss], 1e-14);
        assert_near(&margins, &gradient, 1e-14);

        let mut labels = indices(m, 2, random);
        let sign = |j: usize| f64::from(1 - 2 * labels[j]);
        let loss = (0..m).map(|j| weights[j] * (sign(j) * differences[j]).exp().ln_1p()).sum();
        let gradient: Vec<_> = (0..m)
            .map(|j| weights[j] * sign(j) / (1.0 + (-sign(j) * differences[j]).exp()))
            .collect();
        assert_near(
            &[own.logistic(list(&mut labels), list(&mut weights), list(&mut differences))],
            &[loss],
            1e-14,
        );
        assert_near(&differences, &gradient, 1e-14);
    });
}

#[test]
fn the_losses_keep_nan_and_survive_infinity() {
    let own = MlKernels::best();
    let mut margins = [f64::INFINITY, 1.0, f64::NAN, 0.0];
    let loss = own.softmax(
        list(&mut [0, 0]),
        list(&mut [1.0, 0.0]),
        Matrix::from_slice(&mut margins, 2, 2),
    );
    assert_eq!((loss, margins), (0.0, [0.0; 4]));
    let mut margins = [f64::NAN, 1.0];
    assert!(
        own.softmax(list(&mut [1]), list(&mut [1.0]), Matrix::from_slice(&mut margins, 2, 1))
            .is_nan()
    );
    assert!(own.logistic(list(&mut [1]), list(&mut [1.0]), list(&mut [f64::NAN])).is_nan());
    assert_eq!(own.logistic(list(&mut [1]), list(&mut [1.0]), list(&mut [-1e300])), 1e300);
}

#[test]
fn dirichlet_obeys_the_recurrence_of_digamma() {
    each_size(|own, size, random| {
        // With these, the sum is x + size, and digamma(x + 1) = digamma(x) + 1 / x gives the rest.
        let x = 10f64.powf(random.f64() * 12.0 - 8.0);
        let mut parameters = [vec![x], vec![1.0; size]].concat();
        let expected = -(0..size).map(|i| 1.0 / (x + i as f64)).sum::<f64>();
        let mut found = vec![f64::NAN; size + 1];
        own.dirichlet(false, x + size as f64, list(&mut parameters), list(&mut found));
        assert_near(&found[..1], &[expected], 1e-14);
        let exponentials: Vec<_> = found.iter().map(|logarithm| logarithm.exp()).collect();
        own.dirichlet(true, x + size as f64, list(&mut parameters), list(&mut found));
        assert_near(&found, &exponentials, 1e-14);
    });
    let mut found = [0.0; 2];
    MlKernels::best().dirichlet(false, 1.0, list(&mut [0.5, 0.5]), list(&mut found));
    assert_near(&found, &[-2.0 * std::f64::consts::LN_2; 2], 1e-15);
}

#[test]
fn the_lda_step_is_two_products_and_a_division() {
    each_size(|own, k, random| {
        let m = [0, 1, 6, 16, 35][k % 5];
        let mut positive =
            |len| exact(len, random).iter().map(|value| value.abs()).collect::<Vec<_>>();
        let (mut a, mut x, mut counts) = (positive(k * m), positive(k), positive(m));
        let ratios: Vec<_> = (0..m)
            .map(|j| counts[j] / (0.5 + (0..k).map(|i| a[j * k + i] * x[i]).sum::<f64>()))
            .collect();
        let sums: Vec<_> = (0..k).map(|i| (0..m).map(|j| a[j * k + i] * ratios[j]).sum()).collect();
        let (mut found, mut y) = (vec![f64::NAN; m], vec![f64::NAN; k]);
        let a = Matrix::from_slice(&mut a, k, m);
        own.lda_step(a, list(&mut x), list(&mut counts), 0.5, list(&mut found), list(&mut y));
        assert_eq!(found, ratios);
        assert_near(&y, &sums, 1e-14);
    });
}

#[test]
fn skip_gram_takes_one_gradient_step_for_each_context() {
    each_size(|own, k, random| {
        let (n, depth) = (12, k % 11);
        let (mut contexts, mut codes) = (indices(3, n, random), indices(depth, 2, random));
        let mut path: Vec<_> = (0..depth as i32).map(|d| (5 * d + 1) % 12).collect();
        let (mut words, mut nodes) = (exact(k * n, random), exact(k * n, random));
        let (mut found_words, mut found_nodes) = (single(&words), single(&nodes));
        // Steps this wide, with edges off the sixty-fourths, leave no choice to rounding.
        let (limit, mut table) = (2.003, [0.25, 0.5, 0.75]);
        let mut updates = vec![0; n];
        for word in contexts.iter().map(|&context| context as usize * k) {
            let before = words[word..word + k].to_vec();
            for (&node, &code) in path.iter().zip(&codes) {
                let column = &mut nodes[node as usize * k..][..k];
                let product: f64 = column.iter().zip(&before).map(|(a, b)| a * b).sum();
                if product.abs() < limit {
                    let step = (f64::from(1 - code)
                        - f64::from(table[((product + limit) * 0.7) as usize]))
                        / 8.0;
                    for i in 0..k {
                        words[word + i] += step * column[i];
                        column[i] += step * before[i];
                    }
                    updates[node as usize] += 1;
                }
            }
        }
        let mut found_updates = vec![0; n];
        own.skip_gram(
            list(&mut contexts),
            Path { nodes: list(&mut path), codes: list(&mut codes) },
            0.125,
            Sigmoid { limit: limit as f32, steps: 0.7, table: list(&mut table) },
            Matrix::from_slice(&mut found_words, k, n),
            Matrix::from_slice(&mut found_nodes, k, n),
            list(&mut found_updates),
        );
        assert_eq!(found_updates, updates);
        let (mut found, mut wide) = ([found_words, found_nodes].concat(), vec![0.0; 2 * k * n]);
        own.widen(list(&mut found), list(&mut wide));
        assert_near(&wide, &[words, nodes].concat(), 1e-6);
    });
}

/// Compressed columns with ascending indices, and the same matrix in full.
fn thin(rows: usize, cols: usize, random: &mut Rng) -> (Compressed, Vec<f64>) {
    let mut full = exact(rows * cols, random);
    let (mut starts, mut indices, mut values) = (vec![0], vec![], vec![]);
    for j in 0..cols {
        for i in 0..rows {
            if random.usize(..3) == 0 {
                indices.push(i as i32);
                values.push(full[j * rows + i]);
            } else {
                full[j * rows + i] = 0.0;
            }
        }
        starts.push(values.len() as i32);
    }
    ((starts, indices, values), full)
}

fn compressed(parts: &mut (Vec<i32>, Vec<i32>, Vec<f64>)) -> Sparse<'_, f64> {
    Sparse { starts: list(&mut parts.0), indices: list(&mut parts.1), values: list(&mut parts.2) }
}

#[test]
fn products_of_two_sparse_matrices_are_those_of_the_full_ones() {
    each_size(|own, n, random| {
        let (k, m) = (n % 11, n % 7);
        let ((mut a, full_a), (mut b, full_b)) = (thin(n, k, random), thin(k, m, random));
        let mut c = exact(n * m, random);
        let product = |at: usize| {
            (0..k).map(|p| full_a[p * n + at % n] * full_b[at / n * k + p]).sum::<f64>()
        };
        let expected: Vec<f64> = (0..n * m).map(|at| c[at] + product(at)).collect();
        own.spgemm(compressed(&mut a), compressed(&mut b), Matrix::from_slice(&mut c, n, m));
        assert_eq!(c, expected);

        let (mut w, mut packed) = (exact(k, random), exact(n * (n + 1) / 2, random));
        let mut expected = packed.clone();
        for (j, i) in (0..n).flat_map(|j| (0..=j).map(move |i| (j, i))) {
            expected[j * (j + 1) / 2 + i] +=
                (0..k).map(|p| w[p] * full_a[p * n + i] * full_a[p * n + j]).sum::<f64>();
        }
        let mut work = vec![-7; n + 2 * a.2.len()];
        own.sparse_sprk(n, compressed(&mut a), list(&mut w), list(&mut packed), list(&mut work));
        assert_eq!(packed, expected);
    });
}

#[test]
fn combine_has_the_bits_of_a_plain_loop() {
    each_size(|own, k, random| {
        let mut reals = |len| (0..len).map(|_| random.f64() - 0.5).collect::<Vec<_>>();
        let (mut w, mut values, mut y) = (reals(k * 9), reals(20), reals(k));
        let mut at = indices(20, 9, random);
        let expected: Vec<f64> = (0..k)
            .map(|i| (0..20).fold(y[i], |sum, p| sum + values[p] * w[at[p] as usize * k + i]))
            .collect();
        own.combine(
            list(&mut at),
            list(&mut values),
            Matrix::from_slice(&mut w, k, 9),
            list(&mut y),
        );
        assert_eq!(y, expected);
    });
}

#[test]
fn min_hash_is_exact_up_to_the_largest_operands() {
    each_size(|own, n, random| {
        let prime = [2_038_074_743, i32::MAX, 7][n % 3];
        let mut at = indices(n, i32::MAX as usize, random);
        at.push(i32::MAX - 1);
        let (mut a, mut b) =
            (indices(5, prime as usize, random), indices(5, prime as usize, random));
        (a[0], b[0], a[1]) = (prime - 1, prime - 1, 0);
        let hash = |j: usize, i: i32| {
            ((1 + i64::from(i)) * i64::from(a[j]) + i64::from(b[j])) % i64::from(prime)
        };
        let expected: Vec<f64> =
            (0..5).map(|j| at.iter().map(|&i| hash(j, i)).min().unwrap() as f64).collect();
        let mut least = [0.0; 5];
        own.min_hash(prime, list(&mut at), list(&mut a), list(&mut b), list(&mut least));
        assert_eq!(least[..], expected);
    });
}

#[test]
fn elementwise_loops_follow_their_formulas() {
    each_size(|own, n, random| {
        let [mut x, mut d, mut g, mut y] = [(); 4].map(|()| exact(n, random));
        let each = |term: &dyn Fn(usize) -> f64| (0..n).map(term).collect::<Vec<_>>();
        let total = |term: &dyn Fn(usize) -> f64| (0..n).map(term).sum::<f64>();

        own.sigmoid_back(list(&mut x), list(&mut d), list(&mut y));
        assert_eq!(y, each(&|i| (x[i] - x[i] * x[i]) * d[i]));
        own.downhill(list(&mut d), list(&mut g), list(&mut y));
        assert_eq!(
            y,
            each(&|i| if g[i] > 0.0 {
                d[i].min(0.0)
            } else if g[i] < 0.0 {
                d[i].max(0.0)
            } else {
                0.0
            })
        );
        own.orthant(2.0, list(&mut x), list(&mut d), list(&mut g), list(&mut y));
        let stays = |i: usize| (x[i] + 2.0 * d[i]) * (if x[i] == 0.0 { -g[i] } else { x[i] }) > 0.0;
        assert_eq!(y, each(&|i| if stays(i) { x[i] + 2.0 * d[i] } else { 0.0 }));

        let mut penalties = each(&|i| d[i].abs());
        let sum = own.lasso(list(&mut penalties), list(&mut x), list(&mut g), list(&mut y));
        assert_eq!(sum, total(&|i| penalties[i] * x[i].abs()));
        let shrunk = |i: usize| (g[i].abs() - penalties[i]).max(0.0).copysign(g[i]);
        assert_eq!(
            y,
            each(&|i| if x[i] == 0.0 { shrunk(i) } else { g[i] + penalties[i].copysign(x[i]) })
        );

        let mut divisors = each(&|i| [4.0, -1.0, 0.5][i % 3]);
        let sum = own.ridge(3.0, list(&mut divisors), list(&mut x), list(&mut y));
        assert_eq!(sum, total(&|i| x[i] * x[i] * [0.25, 0.0, 2.0][i % 3]));
        assert_eq!(y, each(&|i| x[i] * [0.75, 0.0, 6.0][i % 3]));

        let mut wide = each(&|i| x[i] * [1.0, 40.0, 1e3, f64::INFINITY][i % 4]);
        let expected = each(&|i| 1.0 / (1.0 + (-wide[i]).exp()));
        let in_place = list(&mut wide);
        own.sigmoid(in_place, in_place);
        assert_near(&wide, &expected, 1e-15);
    });
}
