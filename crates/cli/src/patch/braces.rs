//! Finds places by name in Go and C that a formatter has laid out, where a definition starts its line.

/// The offset just inside the body of a function. A Go method's name starts with its receiver's type, as in `*T) Name`.
pub(super) fn body(source: &str, name: &str) -> Option<usize> {
    source.match_indices(&format!(" {name}(")).find_map(|(offset, _)| {
        let line = source[..offset].rsplit('\n').next()?;
        let end = offset + source[offset..].find(['{', ';'])?;
        (line.starts_with(char::is_alphabetic) && source[end..].starts_with('{')).then_some(end + 1)
    })
}

/// The offset just inside a C struct that a `typedef` names.
pub(super) fn fields(source: &str, name: &str) -> Option<usize> {
    const START: &str = "typedef struct {";
    Some(source[..source.find(&format!("\n}} {name};"))?].rfind(START)? + START.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_calls_and_declarations_are_no_definitions() {
        let before =
            "// see f(x) {\nint f(int x);\nint g() {\n\treturn f(1);\n}\nint of(void) {}\nint f(\n    int x\n) {";
        assert_eq!(body(&format!("{before} }}"), "f"), Some(before.len()));
        assert_eq!(body(before, "h"), None);
        assert_eq!(body("func (p *A) F() {}\nfunc (p *B) F() {}", "*B) F"), Some(36));
        assert_eq!(fields("typedef struct {\n} A;\ntypedef struct {\n} B;", "B"), Some(38));
    }
}
