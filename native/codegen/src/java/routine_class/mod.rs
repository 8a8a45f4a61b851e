//! A routine's Java: `call` checks the arguments, then hands them to a tier.

mod driver;
mod entry;
mod f2j;
mod gpu;
mod ml;
mod native;
mod partial;

use super::checks::Checks;
use super::expressions::{Translator, query};
use super::screening;
use super::signature::{self, Form, declare, parameters, pass, return_type, routine_class};
use crate::model::{Crossover, Family, Routine, Shape, Spec};
use crate::source_text::SourceText;
use anyhow::Result;

const IMPORTS: [&str; 14] = [
    "check.Check",
    "bridge.Critical",
    "check.Extents",
    "check.Flags",
    "bridge.NativeCall",
    "bridge.GpuRoute",
    "check.Indices",
    "check.Region",
    "route.NativeAccess",
    "route.Routine",
    "route.Routing",
    "check.DoubleNonFinite",
    "check.FloatNonFinite",
    "check.Workspace",
];

/// The class's full name and source.
pub fn class(spec: &Spec, routine: &Routine) -> Result<(String, String)> {
    let checked = parameters(routine, Form::Checked);
    let mut class = RoutineClass {
        spec,
        routine,
        translator: Translator::new(routine),
        out: SourceText::new(),
        declared: declare(&checked),
        passed: pass(&checked),
        costed: [vec![("long".into(), "callCost".into())], checked].concat(),
    };
    let name = routine_class(routine);
    class.open(&name, &format!("Checks and routes {{@code {}}}.", routine.name));
    class.constants();
    class.routing();
    if routine.family == Family::Ml {
        class.own_tiers()?;
    } else {
        class.netlib_tiers()?;
    }
    class.screening();
    let RoutineClass { translator, mut out, .. } = class;
    translator.helper_methods().for_each(|method| out.add(format!("\nprivate {method}")));
    out.add("}");
    Ok((name, out.finish()))
}

struct RoutineClass<'spec> {
    spec: &'spec Spec,
    routine: &'spec Routine,
    translator: Translator<'spec>,
    out: SourceText,
    /// The checked arguments, as parameters and as a call passes them.
    declared: String,
    passed: String,
    /// The same after `callCost`.
    costed: Vec<(String, String)>,
}

impl<'spec> RoutineClass<'spec> {
    fn netlib_tiers(&mut self) -> Result<()> {
        self.in_f2j(
            "inF2j",
            if self.routine.family == Family::Arpack { "arpack()" } else { "lapack(callCost)" },
        )?;
        if self.routine.has_factor() {
            self.in_f2j("asStock", "stockLapack()")?;
        }
        if self.routine.java_reason().is_none() {
            self.in_java();
            self.native_tiers()?;
            self.on_gpu()?;
            self.in_driver()?;
        }
        if self.routine.has_partial_kernel() {
            self.in_kernel();
        }
        Ok(())
    }

    fn open(&mut self, full_name: &str, purpose: &str) {
        let (package, class) = full_name.rsplit_once('.').expect("our classes lie in packages");
        self.out.add(format!("package {package};\n"));
        IMPORTS.iter().for_each(|name| self.out.add(format!("import dev.ferroblas.{name};")));
        self.out.add(format!(
            "
            /** {purpose} */
            @SuppressWarnings(\"cast\")
            public final class {class} {{
            private {class}() {{}}"
        ));
    }

    fn constants(&mut self) {
        let routine = self.routine;
        // The class of a routine that runs through this one uses `ROUTINE` too.
        self.out.add(format!(
            "
            private static final String NAME = \"{}\";
            static final Routine ROUTINE = new Routine(NAME, {}, {});",
            routine.name,
            routine.since,
            routine.iterates.is_some(),
        ));
        if routine.gpu {
            self.out.add("private static final GpuRoute GPU = GpuRoute.of(ROUTINE);");
        }
        if let Some(crossover) = routine.crossover.filter(|_| self.can_leave_java()) {
            self.crossovers(crossover);
        }
    }

    /// The methods that choose among the tiers.
    fn routing(&mut self) {
        self.call();
        if self.routine.family != Family::Ml && self.routine.java_reason().is_none() {
            self.leave_java();
        }
    }

    fn can_leave_java(&self) -> bool {
        self.routine.java_reason().is_none() || self.routine.kernel.is_some()
    }

    fn crossovers(&mut self, usual: Crossover) {
        let routine = self.routine;
        let by_set = |cost: &dyn Fn(&Crossover) -> i64| {
            routine.crossover_by_set.iter().fold(
                format!("{}L", cost(&usual)),
                |others, (set, row)| {
                    format!("Routing.hasKernelsFor(\"{set}\") ? {}L : {others}", cost(row))
                },
            )
        };
        let (scalar, vector) = (by_set(&|row| row.scalar), by_set(&|row| row.vector));
        let unless_on_gpu = |cost: String| {
            if routine.gpu { format!("Math.min({cost}, GpuRoute.leastCost(GPU))") } else { cost }
        };
        let has_kernel = routine.kernel.is_some();
        let leaves = unless_on_gpu(format!("Routing.leavesJava({scalar}, {vector}, {has_kernel})"));
        self.out.add(format!("private static final long LEAVES_JAVA = {leaves};"));
        let Some(library) = usual.library else { return };
        let library = by_set(&|row| row.library.unwrap_or(library));
        let mut leaves = format!("Routing.leavesKernel(KERNEL, {library})");
        if routine.driver {
            self.out
                .add(format!("private static final long LONG_FROM = Routing.longFrom({library});"));
        }
        if routine.kernel.is_none() {
            return;
        }
        if routine.has_partial_kernel() {
            // A partial kernel is tried first, so its limit must exclude the calls that a driver or
            // a GPU should get.
            leaves = unless_on_gpu(if routine.driver {
                format!("Math.min({leaves}, LONG_FROM)")
            } else {
                leaves
            });
        }
        self.out.add(format!(
            "private static final long KERNEL = ROUTINE.bindKernel({});
            private static final long LEAVES_KERNEL = {leaves};",
            routine.has_complete_kernel()
        ));
    }

    fn call(&mut self) {
        let routine = self.routine;
        let offered = declare(&parameters(routine, Form::Offsets));
        self.out.add(format!("\npublic static {} call({offered}) {{", return_type(routine)));
        if self.can_leave_java() || routine.family == Family::Arpack {
            self.out.add("Routing.start();");
        }
        self.checks().preamble();
        if let Some(stride) = &routine.unsigned {
            self.out.add(format!("{stride} = Math.abs({stride});"));
        }
        let info =
            routine.info().filter(|_| routine.family == Family::Lapack).map(|info| &info.name);
        if let Some(info) = info {
            self.out.add(format!("{info}.val = 0;\ntry {{"));
        }
        self.checks().scalars();
        self.checks().callbacks();
        if routine.lengths().next().is_some() {
            self.out.add(format!("if {} {{", query(routine)));
            let mut in_f2j = format!("{};", self.tier("inF2j", "Routine.UNCHECKED"));
            if let Some(spared) = self.kernel_spares_query() {
                in_f2j = format!("if (!({spared})) {{\n{in_f2j}\n}}");
            }
            let in_f2j = (!routine.answers).then_some(in_f2j);
            self.checks().workspace_query(in_f2j);
            self.out.add("return;\n}");
        }
        if let Some(empty) = self.translator.all(&[&routine.empty]) {
            if routine.family == Family::Blas && routine.returns.is_none() {
                // Returns without calling F2J, whose trsm reads A even when B has no rows.
                self.out.block(Some(format!("if ({empty})")), "return;");
            } else {
                self.leave_if(&empty, &self.tier("inF2j", "Routine.UNCHECKED"));
            }
        }
        self.checks().arrays();
        self.route();
        if let Some(info) = info {
            self.out.add(format!(
                "}} catch (dev.ferroblas.check.RefusedArgumentException theRefusal) {{
                {info}.val = theRefusal.infoFor(NAME, {info}.val);
                throw theRefusal;
                }}"
            ));
        }
        self.out.add("}");
    }

    fn route(&mut self) {
        let routine = self.routine;
        let cost = self.cost();
        self.out.add(format!("long callCost = {cost};"));
        let is_for_kernel = "callCost >= LEAVES_JAVA && callCost < LEAVES_KERNEL";
        if routine.family == Family::Lapack {
            self.try_partial_kernel("callCost", is_for_kernel);
        }
        if routine.iterates.is_some() {
            let passed = self.passed.clone();
            self.leave_if(
                &format!("hasNonFinite({passed})"),
                &format!("answerNonFinite({passed})"),
            );
        }
        let mut in_f2j = self.tier("inF2j", "callCost");
        if routine.java_reason().is_some() {
            return self.out.add(self.leave(&in_f2j));
        }
        let mut reasons = Vec::new();
        // F2J throws at an array's end if the caller's array proves too short, where native code
        // would overrun it.
        for (argument, array) in routine.arrays().filter(|(_, array)| array.bound.is_some()) {
            let when =
                self.translator.all(&[&argument.referenced, &array.bound]).unwrap_or_default();
            let (name, extent) = (&argument.name, self.translator.extent(&array.shape));
            reasons
                .push(format!("{when} && {extent} > 0 && {name}.length - {name}Offset < {extent}"));
        }
        if self.is_spectral_driver() {
            if !reasons.is_empty() {
                self.leave_if(&std::mem::take(&mut reasons).join(" || "), &in_f2j);
            }
            // Without a GPU's turn to wait for, it comes before the `@java` rules, which concern libraries.
            if !routine.gpu {
                self.try_driver(false);
            }
            in_f2j = self.tier("inJava", "callCost");
        }
        reasons.extend(routine.java.iter().filter_map(|rule| self.translator.all(&[&rule.when])));
        match self.overlap() {
            // Where both vectors are written, the result depends on the order of the two stores,
            // and our Java has netlib's order.
            Some((overlap, true)) => self.leave_if(&overlap, &self.tier("inJava", "callCost")),
            overlap => reasons.extend(overlap.map(|(condition, _)| condition)),
        }
        if !reasons.is_empty() {
            self.leave_if(&reasons.join(" || "), &in_f2j);
        }
        if routine.crossover.is_some() {
            // Written out, since each level of calls brings a tiny one nearer C2's inlining limit.
            let java_tier = self.java_tier();
            self.out.block(Some("if (callCost < LEAVES_JAVA)".into()), java_tier);
        }
        if routine.family == Family::Blas {
            self.try_partial_kernel("callCost", is_for_kernel);
        }
        self.out.add(self.leave(&self.tier("leaveJava", "callCost")));
    }

    fn cost(&mut self) -> String {
        if let Some(cost) = &self.routine.cost {
            return self.translator.unsaturated(cost);
        }
        let extents = self.routine.arrays().map(|(argument, array)| {
            let extent = self.translator.extent(&array.shape);
            let referenced = self.translator.all(&[&argument.referenced]);
            referenced.map_or(extent.clone(), |referenced| format!("({referenced} ? {extent} : 0)"))
        });
        extents.reduce(|sum, extent| format!("{sum} + {extent}")).unwrap_or("0".into())
    }

    /// SIMD code would give another answer than F2J's loops where a BLAS routine writes a vector
    /// that overlaps its other one. Level 1 on the very same elements is safe, unless it writes
    /// both; the second part of the answer says whether it does.
    fn overlap(&mut self) -> Option<(String, bool)> {
        let routine = self.routine;
        let vectors: Vec<_> = routine
            .arrays()
            .filter(|(_, array)| matches!(array.shape, Shape::Vector { .. }))
            .collect();
        let [(x, x_array), (y, y_array)] = vectors[..] else { return None };
        if routine.family != Family::Blas || !y_array.intent.is_output() {
            return None;
        }
        let (x, y) = (&x.name, &y.name);
        let (x_extent, y_extent) =
            (self.translator.extent(&x_array.shape), self.translator.extent(&y_array.shape));
        let is_level_1 = routine.argument("beta").is_none();
        let shifted = format!(" && ({x}Offset != {y}Offset || inc{x} != inc{y})");
        let writes_both = x_array.intent.is_output();
        let shifted = if is_level_1 && !writes_both { shifted.as_str() } else { "" };
        let extents = format!("{x}Offset, {x_extent}, {y}Offset, {y_extent}");
        Some((format!("{x} == {y}{shifted} && Extents.overlap({extents})"), writes_both))
    }

    fn in_java(&mut self) {
        let java_tier = self.java_tier();
        self.out.add(format!("{} {{", self.tier_head("inJava")));
        if self.is_spectral_driver() {
            self.try_driver(true);
        }
        self.out.add(format!("{java_tier}\n}}"));
    }

    fn java_tier(&mut self) -> String {
        let routine = self.routine;
        if let Some(kernel) = &routine.java_kernel {
            let method = match &kernel.class {
                Some(class) => {
                    format!("{}{class}.{}", routine.precision(), routine.pattern.replace('?', ""))
                }
                None => format!("JavaKernels.{}", routine.name),
            };
            let call = format!("dev.ferroblas.kernels.{method}({})", self.passed);
            let served = self.recorded("Routine.NO_BINDING", &self.keep_result(&call));
            let Some(when) = self.translator.all(&[&kernel.when]) else { return served };
            format!("if ({when}) {{\n{served}\n}}\n{}", self.leave(&self.tier("inF2j", "callCost")))
        } else if self.routine.has_factor() {
            let [as_stock, in_f2j] =
                ["asStock", "inF2j"].map(|tier| self.leave(&self.tier(tier, "callCost")));
            format!("if (callCost < Routing.COPIED_FROM) {{\n{as_stock}\n}}\n{in_f2j}")
        } else {
            self.leave(&self.tier("inF2j", "callCost"))
        }
    }

    fn screening(&mut self) {
        let Some(chosen) = &self.routine.iterates else { return };
        let (declared, returns) = (&self.declared, return_type(self.routine));
        let test = screening::has_non_finite(self.routine, &mut self.translator);
        self.out.block(Some(format!("\nprivate static boolean hasNonFinite({declared})")), test);
        let answer = screening::answer(self.routine, chosen, &mut self.translator);
        self.out
            .block(Some(format!("\nprivate static {returns} answerNonFinite({declared})")), answer);
    }

    fn checks(&mut self) -> Checks<'_, 'spec> {
        Checks { routine: self.routine, translator: &mut self.translator, out: &mut self.out }
    }

    fn tier(&self, method: &str, cost: &str) -> String {
        format!("{method}({cost}{}{})", if self.passed.is_empty() { "" } else { ", " }, self.passed)
    }

    fn tier_method(&mut self, name: &str, body: &str) {
        self.out.block(Some(self.tier_head(name)), body);
    }

    fn tier_head(&self, name: &str) -> String {
        let returns = return_type(self.routine);
        format!("\nprivate static {returns} {name}({})", declare(&self.costed))
    }

    /// Makes the call, and returns from the method.
    fn leave(&self, call: &str) -> String {
        if self.routine.returns.is_some() {
            format!("return {call};")
        } else {
            format!("{call};\nreturn;")
        }
    }

    fn leave_if(&mut self, condition: &str, call: &str) {
        self.out.block(Some(format!("if ({condition})")), self.leave(call));
    }

    fn keep_result(&self, call: &str) -> String {
        let result = self
            .routine
            .returns
            .map(|scalar| format!("{} callResult = ", signature::primitive(scalar)));
        format!("{}{call};", result.unwrap_or_default())
    }

    /// Counts the statements in the statistics, and returns from the method.
    fn recorded(&self, binding: &str, statements: &str) -> String {
        let result = if self.routine.returns.is_some() { " callResult" } else { "" };
        format!(
            "long startedAt = Routine.now(callCost);\n{statements}\nROUTINE.record({binding}, callCost, startedAt);\nreturn{result};"
        )
    }
}
