//! Text inside LaTeX.

/// Characters that LaTeX would act on or set wrongly in text, and what to write for them.
pub const ESCAPES: &[(char, &str)] = &[
    ('\\', "\\textbackslash{}"),
    ('{', "\\{"),
    ('}', "\\}"),
    ('$', "\\$"),
    ('&', "\\&"),
    ('#', "\\#"),
    ('%', "\\%"),
    ('_', "\\_"),
    ('^', "\\textasciicircum{}"),
    ('~', "\\textasciitilde{}"),
    ('|', "\\textbar{}"),
    ('<', "\\textless{}"),
    ('>', "\\textgreater{}"),
    ('\n', "\\newline{}"),
    ('\r', "\\linebreak[0]{}"),
];

/// `text` as LaTeX that prints it and does nothing else.
pub fn escape_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match ESCAPES.iter().find(|escape| escape.0 == c) {
            Some((_, command)) => escaped.push_str(command),
            None => escaped.push(c),
        }
    }
    escaped
}
