//! Collects generated lines and indents them by their braces.

pub struct SourceText {
    text: String,
    depth: usize,
}

impl SourceText {
    pub fn new() -> Self {
        Self {
            text: "// Generated from spec/ by ferroblas-codegen. Do not edit.\n".into(),
            depth: 0,
        }
    }

    /// Adds one line, or several.
    pub fn add(&mut self, lines: impl AsRef<str>) {
        for line in lines.as_ref().split('\n').map(str::trim) {
            self.depth -= usize::from(line.starts_with('}'));
            if !line.is_empty() {
                self.text += &"  ".repeat(self.depth);
            }
            self.text += line;
            self.text += "\n";
            self.depth += usize::from(line.ends_with('{'));
        }
    }

    /// Adds `head { … }`, or only the statements if there is no head.
    pub fn block(&mut self, head: Option<String>, statements: impl AsRef<str>) {
        match head {
            Some(head) => self.add(format!("{head} {{\n{}\n}}", statements.as_ref())),
            None => self.add(statements),
        }
    }

    pub fn finish(self) -> String {
        assert_eq!(self.depth, 0, "unbalanced braces in generated code");
        self.text
    }
}
