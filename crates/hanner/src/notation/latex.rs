//! Text inside LaTeX.

/// Characters that LaTeX would act on or set wrongly in text, and what to write for them.
const ESCAPES: &[(char, &str)] = &[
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
    ('`', "{`}"),
    ('\n', "\\newline{}"),
    ('\r', "\\linebreak[0]{}"),
];

/// Characters that pdfLaTeX has only in math mode, and what it calls them there.
#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('α', "\\alpha"), ('β', "\\beta"), ('γ', "\\gamma"), ('δ', "\\delta"),
    ('ε', "\\varepsilon"), ('ζ', "\\zeta"), ('η', "\\eta"), ('θ', "\\theta"), ('ι', "\\iota"),
    ('κ', "\\kappa"), ('λ', "\\lambda"), ('μ', "\\mu"), ('ν', "\\nu"), ('ξ', "\\xi"),
    ('π', "\\pi"), ('ρ', "\\rho"), ('ς', "\\varsigma"), ('σ', "\\sigma"), ('τ', "\\tau"),
    ('υ', "\\upsilon"), ('φ', "\\varphi"), ('χ', "\\chi"), ('ψ', "\\psi"), ('ω', "\\omega"),
    ('Γ', "\\Gamma"), ('Δ', "\\Delta"), ('Θ', "\\Theta"), ('Λ', "\\Lambda"), ('Ξ', "\\Xi"),
    ('Π', "\\Pi"), ('Σ', "\\Sigma"), ('Υ', "\\Upsilon"), ('Φ', "\\Phi"), ('Ψ', "\\Psi"),
    ('Ω', "\\Omega"), ('∗', "\\ast"), ('≤', "\\le"), ('≥', "\\ge"), ('≠', "\\ne"),
    ('≈', "\\approx"), ('⇑', "\\Uparrow"), ('⇓', "\\Downarrow"), ('∣', "\\mid"),
    ('∥', "\\parallel"), ('∞', "\\infty"), ('∈', "\\in"), ('⊕', "\\oplus"), ('∅', "\\emptyset"),
    ('∑', "\\sum"), ('⟨', "\\langle"), ('⟩', "\\rangle"), ('−', "-"),
];

const MATH: &str = "\\ensuremath{";

/// `text` as LaTeX that prints it and does nothing else.
pub fn escape_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        let find = |table: &[(char, &'static str)]| Some(table.iter().find(|row| row.0 == c)?.1);
        if let Some(command) = find(ESCAPES) {
            escaped.push_str(command);
        } else if let Some(symbol) = find(SYMBOLS) {
            escaped.push_str(&format!("{MATH}{symbol}}}"));
        } else if c == '-' && escaped.ends_with('-') {
            // Two hyphens would become a dash.
            escaped.push_str("{-}");
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// The character that [`escape_text`] writes as the start of `latex`, and what follows it.
pub fn unescape_first(latex: &str) -> Option<(char, &str)> {
    let command = |&(c, command): &(char, &str)| Some((c, latex.strip_prefix(command)?));
    let symbol = |&(c, symbol): &(char, &str)| {
        Some((c, latex.strip_prefix(MATH)?.strip_prefix(symbol)?.strip_prefix('}')?))
    };
    let mut rest = latex.chars();
    if !latex.starts_with(['\\', '{']) {
        return Some((rest.next()?, rest.as_str()));
    }
    (ESCAPES.iter().chain(&[('-', "{-}")]).find_map(command))
        .or_else(|| SYMBOLS.iter().find_map(symbol))
        .or_else(|| Some((rest.next()?, rest.as_str())))
}
