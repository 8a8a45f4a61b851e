//! A partial kernel: it is tried before the other native tiers, and may leave a call to them.

use super::RoutineClass;
use crate::java::native_call;
use crate::java::signature::{declare, pass, primitive};
use crate::model::Kind;

impl RoutineClass<'_> {
    /// Returns from the method if the kernel serves a call whose cost meets the condition.
    pub(super) fn try_partial_kernel(&mut self, cost: &str, condition: &str) {
        if let Some(kernel) = self.routine.kernel.as_ref().filter(|kernel| kernel.partial) {
            let when = self
                .translator
                .all(&[&kernel.when])
                .map_or(String::new(), |when| format!(" && {when}"));
            let head = format!("if ({condition}{when} && {})", self.tier("inKernel", cost));
            self.out.block(Some(head), "return;");
        }
    }

    /// The kernel needs no workspace, so F2J need not be asked how much would be best.
    pub(super) fn kernel_spares_query(&mut self) -> Option<String> {
        let cost = self.routine.has_partial_kernel().then(|| self.cost())?;
        Some(format!("{cost} < Math.min(LEAVES_KERNEL, Routing.PINNED_BELOW)"))
    }

    pub(super) fn in_kernel(&mut self) {
        let routine = self.routine;
        let output = routine.scalar_output();
        let entered = match output {
            // The entry returns that output, which is never negative, or why it has declined.
            Some((argument, scalar)) => format!(
                "double theOutput = {};
                if (!(theOutput >= 0)) {{
                ROUTINE.noteDeclined((int) theOutput);
                return false;
                }}
                {}.val = ({}) theOutput;
                return served(0, startedAt, {});",
                self.cross("KERNEL"),
                argument.name,
                primitive(scalar),
                pass(&self.costed),
            ),
            None => format!(
                "return served({}, startedAt, {});",
                self.cross("KERNEL"),
                pass(&self.costed)
            ),
        };
        self.out.add(format!(
            "\nprivate static boolean inKernel({}) {{\nlong startedAt = Routine.now(callCost);",
            declare(&self.costed)
        ));
        self.directly("NativeAccess.DIRECT && callCost < Routing.PINNED_BELOW", &entered);
        self.out.add(format!("return {};\n}}", self.tier("inKernelByNativeCall", "callCost")));

        let passed = pass(&self.costed);
        let open = native_call::open_for_kernel(routine, &mut self.translator);
        let read_back = routine
            .kernel_arguments()
            .enumerate()
            .filter(|(_, argument)| matches!(argument.kind, Kind::Reference { .. }));
        let read_back: Vec<_> = read_back
            .filter_map(|(slot, argument)| native_call::read_back(argument, slot))
            .collect();
        self.out.add(format!(
            "
            private static boolean inKernelByNativeCall({}) {{
            long startedAt = Routine.now(callCost);
            {open}
            if (!theNativeCall.runAsSubstitute(KERNEL, callCost, NativeCall.INT)) {{
            return false;
            }}
            {}
            return served(theNativeCall.intAt(NativeCall.RESULT), startedAt, {passed});
            }}

            private static boolean served(int theStatus, long startedAt, {}) {{
            if (theStatus < 0) {{
            ROUTINE.noteDeclined(theStatus);
            return false;
            }}",
            declare(&self.costed),
            read_back.join("\n"),
            declare(&self.costed),
        ));
        routine
            .info()
            .into_iter()
            .for_each(|info| self.out.add(format!("{}.val = theStatus;", info.name)));
        self.checks().answer_lengths(None);
        self.out.add("ROUTINE.record(KERNEL, callCost, startedAt);\nreturn true;\n}");
        self.entry();
    }
}
