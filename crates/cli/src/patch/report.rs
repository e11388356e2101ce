//! What the command prints.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Patched,
    Restored,
    Left,
    Note,
    /// Makes the command fail.
    Problem,
}

#[derive(Default)]
pub(super) struct Report {
    lines: Vec<(Kind, String)>,
    verdict: String,
}

impl Report {
    pub(super) fn add(&mut self, kind: Kind, text: String) {
        self.lines.push((kind, text));
        self.lines.sort();
    }

    /// Sets the last line.
    pub(super) fn ending(self, verdict: &str) -> Self {
        Self { verdict: verdict.into(), ..self }
    }

    pub(super) fn has_problems(&self) -> bool {
        self.problems().next().is_some()
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(|(kind, _)| *kind == Kind::Problem).map(|(_, text)| text.as_str())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, text) in &self.lines {
            let label = match kind {
                Kind::Patched => "patched",
                Kind::Restored => "restored",
                Kind::Left => "left",
                Kind::Note => "note",
                Kind::Problem => "problem",
            };
            writeln!(out, "{label:>8} {text}")?;
        }
        writeln!(out, "{}", self.verdict)
    }
}
