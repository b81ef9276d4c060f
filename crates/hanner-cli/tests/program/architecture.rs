//! The source keeps to what `docs/architecture.md` says of it.

use crate::ROOT;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// A file without its comments.
fn code(path: &Path) -> String {
    let comments = Regex::new(r"(?ms)^\s*(//|# )[^\n]*|/\*\*.*?\*/").unwrap();
    comments.replace_all(&fs::read_to_string(path).unwrap(), "").into()
}

fn found(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].into()).collect()
}

/// The first name of each path that starts with `root`.
fn imports(root: &str, code: &str) -> Vec<String> {
    let lists = found(&format!(r"\b{root}::(\{{[^;]*|\w+)"), code).join(",");
    let outer = Regex::new(r"::(\{[^{}]*\}|\w+)").unwrap().replace_all(&lists, "");
    found(r"(\w+)", &outer)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().into()
}

#[test]
fn each_module_imports_only_those_that_the_manual_lists_before_it() {
    let manual = fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    for folder in fs::read_dir(format!("{ROOT}/crates")).unwrap().map(|entry| entry.unwrap().path())
    {
        let row = found(&format!(r"\n\| `{}` \| (`.*)", stem(&folder)), &manual).join("");
        let mut order = found(r"`(\w+)`", &row);
        let mut modules: Vec<PathBuf> =
            fs::read_dir(folder.join("src")).unwrap().map(|entry| entry.unwrap().path()).collect();
        let root = modules.remove(
            modules.iter().position(|path| ["lib", "main"].contains(&&*stem(path))).unwrap(),
        );
        assert_eq!(
            BTreeSet::from_iter(order.clone()),
            modules.iter().map(|path| stem(path)).collect()
        );
        // What the root hands on belongs to the module that it comes from, and all else to the root.
        let mut homes: BTreeMap<String, String> =
            order.iter().map(|name| (name.clone(), name.clone())).collect();
        for module in &order {
            homes.extend(
                imports(module, &code(&root)).into_iter().map(|name| (name, module.clone())),
            );
        }
        order.push(stem(&root));
        let rank = |name: &String| order.iter().position(|module| module == name);
        for module in &modules {
            for file in files(module) {
                let mut names = imports("crate", &code(&file));
                if file == *module || file == module.join("mod.rs") {
                    names.extend(imports("super", &code(&file)));
                }
                for name in names {
                    let home = if order.contains(&name) {
                        &name
                    } else {
                        homes.get(&name).unwrap_or(&order[order.len() - 1])
                    };
                    assert!(
                        rank(home) <= rank(&stem(module)),
                        "{file:?} imports {name} from {home}"
                    );
                }
            }
        }
    }
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let mut all = files(Path::new(&format!("{ROOT}/crates")));
    all.retain(|file| file.extension().is_some_and(|kind| kind == "rs") && stem(file) != "mod");
    let siblings = |file: &PathBuf| {
        imports("super", &code(file))
            .iter()
            .map(|name| file.with_file_name(format!("{name}.rs")))
            .collect()
    };
    let mut left: BTreeMap<PathBuf, Vec<PathBuf>> =
        all.iter().map(|file| (file.clone(), siblings(file))).collect();
    while let Some(lowest) = left
        .keys()
        .find(|file| left[*file].iter().all(|other| other == *file || !left.contains_key(other)))
    {
        left.remove(&lowest.clone());
    }
    assert_eq!(left, BTreeMap::new());
}

#[test]
fn only_its_own_files_name_a_game() {
    let engine = fs::read_dir(format!("{ROOT}/crates/hanner/src/games")).unwrap();
    let mut games: BTreeSet<String> = engine.map(|entry| stem(&entry.unwrap().path())).collect();
    games.extend(hanner_lang::games::editors().map(|editor| editor.name.into()));
    games.extend(["nim", "kayles", "col", "snort"].map(String::from));
    // The files of families are named by ordinary words.
    games.retain(|name| !["mod", "heaps", "colouring"].contains(&&**name));
    let mut all = [
        files(Path::new(&format!("{ROOT}/crates"))),
        files(Path::new(&format!("{ROOT}/python/hanner"))),
    ]
    .concat();
    all.retain(|file| {
        file.extension()
            .is_some_and(|kind| ["rs", "js", "css", "py"].iter().any(|own| kind == *own))
    });
    all.retain(|file| {
        !file.strip_prefix(ROOT).unwrap().iter().any(|part| part == "games" || part == "tests")
    });
    // A sentence for a person may have a game as its example.
    let sentences = Regex::new(r#"(?s)'"'|"(?:[^"\\]|\\.)*""#).unwrap();
    for file in all {
        let code = code(&file);
        let code = sentences.replace_all(&code, |text: &regex::Captures| {
            if text[0].contains([' ', '(']) { String::new() } else { text[0].into() }
        });
        let words = found(r"([A-Z]+[a-z]*|[a-z]+)", &code);
        let named: Vec<_> =
            words.iter().filter(|word| games.contains(&word.to_lowercase())).collect();
        assert!(named.is_empty(), "{file:?} names {named:?}");
    }
}
