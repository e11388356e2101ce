//! Puts our lines into a library's source, at places that its syntax gave. Nothing of the library is changed or quoted.

/// Ends every line of ours. Rust, Go and C all read it as a comment.
pub(super) const MARK: &str = "// msm patch";

/// Lines that go at a byte offset between two tokens.
pub(super) struct Insertion {
    pub(super) offset: usize,
    pub(super) lines: String,
}

/// The lines take the indentation of the line that they follow, and one step more after an opening brace.
pub(super) fn apply(source: &str, mut insertions: Vec<Insertion>) -> String {
    insertions.sort_by_key(|insertion| insertion.offset);
    let (mut out, mut done) = (String::new(), 0);
    let one_step = if source.contains("{\n\t") { "\t" } else { "    " };
    for Insertion { offset, lines } in insertions {
        out.push_str(&source[done..offset]);
        done = offset;
        let before = source[..offset].lines().next_back().unwrap_or_default();
        let indentation = &before[..before.len() - before.trim_start().len()];
        let step = if before.ends_with('{') { one_step } else { "" };
        for line in lines.lines() {
            out += &format!("{}{indentation}{step}{line} {MARK}", if out.is_empty() { "" } else { "\n" });
        }
        // The mark must not swallow the rest of a line.
        if !source[offset..].starts_with(['\r', '\n']) {
            out.push('\n');
        }
    }
    out + &source[done..]
}

/// The source without our lines.
pub(super) fn remove(source: &str) -> String {
    source.split_inclusive('\n').filter(|line| !line.trim_end().ends_with(MARK)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_indented_and_swallow_nothing() {
        let at = |offset, lines: &str| Insertion { offset, lines: lines.into() };
        let source = "  f() {\n  }\ng() { x }";
        assert_eq!(
            apply(source, vec![at(17, "c"), at(7, "a\nb"), at(0, "top")]),
            "top // msm patch\n  f() {\n      a // msm patch\n      b // msm patch\n  }\ng() {\n    c // msm patch\n x }"
        );
    }
}
