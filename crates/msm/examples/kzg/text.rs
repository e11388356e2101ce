//! Hex text as people save it.

/// A text without its byte-order mark.
pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

pub(crate) fn without_0x(word: &str) -> &str {
    word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)
}

/// The words of a text without their `0x`, each with its line number.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(without_mark(text).lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, without_0x(word))))
}
