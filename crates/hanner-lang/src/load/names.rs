//! Which games a title or a file's name mentions.

/// A game, as people write of it.
pub(crate) struct Name {
    /// The word that names it, also for `load`.
    pub(crate) word: &'static str,
    /// Other ways to write that, in small letters with one space between words.
    pub(crate) spellings: &'static [&'static str],
    /// Words to leave out, as a name seems to be made of them but is not.
    pub(crate) idioms: &'static [&'static str],
    /// Whether a header may have the word over each column.
    pub(crate) heads_columns: bool,
    /// Words with which a title speaks of a variant that a file cannot give.
    pub(crate) variants: &'static [&'static str],
}

impl Name {
    pub(crate) const fn new(word: &'static str) -> Name {
        Name { word, spellings: &[], idioms: &[], heads_columns: false, variants: &[] }
    }
}

/// Only so many letters of a line are searched.
pub(super) const TITLE_LENGTH: usize = 400;

/// The indices of those of `names` that `text` mentions.
pub(super) fn named_in(text: &str, names: &[&Name]) -> Vec<usize> {
    let text: String = text.chars().take(TITLE_LENGTH).flat_map(char::to_lowercase).collect();
    // A name of two words does not run across a figure or a stop.
    let phrases = text.split(|c: char| c.is_numeric() || ".,:;".contains(c)).map(|phrase| {
        let words = phrase.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    });
    let mut text = format!(". {} ", phrases.collect::<Vec<_>>().join(" . "));
    for idiom in names.iter().flat_map(|name| name.idioms) {
        text = text.replace(&format!(" {idiom} "), " ");
    }
    for Name { word, spellings, .. } in names {
        for spelling in *spellings {
            text = text.replace(&format!(". {spelling} "), &format!(". {word} "));
            // Within a phrase its words may mean what they say, so a game among them is named too.
            text = text.replace(&format!(" {spelling} "), &format!(" {word} {spelling} "));
        }
    }
    let is_named = |name: &Name| match text.split(' ').filter(|word| *word == name.word).count() {
        0 => false,
        1 => true,
        _ => !name.heads_columns,
    };
    (0..names.len()).filter(|&i| is_named(names[i])).collect()
}
