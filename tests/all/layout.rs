//! The source is laid out as docs/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::{Item, UseTree};

use crate::common::files_in;

/// `["gui", "views"]` for `crate::gui::views`.
type ModulePath = Vec<String>;

/// One file of the library.
struct Module {
    text: String,
    /// In the order in which it lists them.
    children: Vec<String>,
    /// Each name that it imports from the library, from the crate's root on.
    imports: Vec<ModulePath>,
}

fn collect_imports(tree: &UseTree, mut path: ModulePath, imports: &mut Vec<ModulePath>) {
    match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            collect_imports(&step.tree, path, imports);
        }
        UseTree::Group(group) => {
            for item in &group.items {
                collect_imports(item, path.clone(), imports);
            }
        }
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            path.push(ident.to_string());
            imports.push(path);
        }
        UseTree::Glob(_) => imports.push(path),
    }
}

/// `None` for a path into another crate, or into one of the module's own children.
fn from_root(own: &ModulePath, written: &[String]) -> Option<ModulePath> {
    if written[0] == "crate" {
        return Some(written[1..].to_vec());
    }
    let levels_up = written.iter().take_while(|step| *step == "super").count();
    if levels_up == 0 {
        return None;
    }
    Some([&own[..own.len() - levels_up], &written[levels_up..]].concat())
}

impl Module {
    fn parse(own: &ModulePath, text: String) -> Module {
        let mut children = Vec::new();
        let mut written = Vec::new();
        for item in syn::parse_file(&text).unwrap().items {
            match item {
                Item::Mod(child) if child.content.is_none() => {
                    children.push(child.ident.to_string());
                }
                Item::Use(import) => collect_imports(&import.tree, Vec::new(), &mut written),
                _ => {}
            }
        }
        let mut imports: Vec<ModulePath> =
            written.iter().filter_map(|path| from_root(own, path)).collect();
        // Paths that are written out where they are used.
        for rest in text.split("crate::").skip(1) {
            let is_in_path =
                |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
            let path = rest.split(|letter| !is_in_path(letter)).next().unwrap();
            let is_doc_link = rest[path.len()..].starts_with("`]");
            if !is_doc_link && !path.ends_with("::") {
                imports.push(path.split("::").map(String::from).collect());
            }
        }
        Module { text, children, imports }
    }
}

fn library() -> BTreeMap<ModulePath, Module> {
    let mut modules = BTreeMap::new();
    for (name, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let Some(name) = name.strip_suffix(".rs") else { continue };
        let steps = name.split('/').filter(|step| !matches!(*step, "mod" | "lib"));
        let path: ModulePath = steps.map(String::from).collect();
        let module = Module::parse(&path, String::from_utf8(bytes).unwrap());
        modules.insert(path, module);
    }
    modules
}

/// Fails if anything in a child of `parent` imports from a child that is listed after it.
fn assert_layered(modules: &BTreeMap<ModulePath, Module>, parent: &[&str]) {
    let parent: ModulePath = parent.iter().map(ToString::to_string).collect();
    let parts = &modules[&parent].children;
    let position_of = |path: &ModulePath| {
        let part = path.strip_prefix(&parent[..])?.first()?;
        parts.iter().position(|listed| listed == part)
    };
    let mut looked_at = 0;
    for (path, module) in modules {
        let Some(own) = position_of(path) else { continue };
        for import in &module.imports {
            let Some(used) = position_of(import) else { continue };
            assert!(used <= own, "{} uses {}", path.join("::"), import.join("::"));
            looked_at += 1;
        }
    }
    assert!(looked_at > 0, "nothing in {parent:?} was looked at");
}

#[test]
fn each_part_uses_only_those_above_it() {
    let modules = library();
    assert_layered(&modules, &[]);
    assert_layered(&modules, &["model"]);
    assert_layered(&modules, &["insight"]);
    assert_layered(&modules, &["gui"]);
}

/// The files that a file imports from, and its own children.
fn dependencies(modules: &BTreeMap<ModulePath, Module>, own: &ModulePath) -> BTreeSet<ModulePath> {
    let mut files = BTreeSet::new();
    for child in &modules[own].children {
        files.insert([&own[..], std::slice::from_ref(child)].concat());
    }
    for import in &modules[own].imports {
        let mut file = import.clone();
        while !modules.contains_key(&file) {
            file.pop();
        }
        files.insert(file);
    }
    files.remove(own);
    files
}

#[test]
fn no_files_of_the_window_use_each_other_in_a_circle() {
    let modules = library();
    let is_window = |path: &&ModulePath| path.first().is_some_and(|part| part == "gui");
    let mut remaining: BTreeSet<ModulePath> = modules.keys().filter(is_window).cloned().collect();
    assert!(remaining.len() > 50);
    while !remaining.is_empty() {
        let free =
            remaining.iter().find(|path| dependencies(&modules, path).is_disjoint(&remaining));
        let free = free.unwrap_or_else(|| panic!("there is a circle among {remaining:?}")).clone();
        remaining.remove(&free);
    }
}

#[test]
fn only_the_workspace_and_a_comparison_choose_an_engine() {
    let mut choosers = BTreeSet::new();
    for (path, module) in library() {
        let without_tests = module.text.split("#[cfg(test)]").next().unwrap();
        let without_tests = without_tests.split("#[test]").next().unwrap();
        if path.first().is_some_and(|part| part == "engine") {
            continue;
        }
        if without_tests.contains("Engine::standard") || without_tests.contains("release.engine()")
        {
            choosers.insert(path[0].clone());
        }
    }
    assert_eq!(choosers, BTreeSet::from(["insight".to_owned(), "workspace".to_owned()]));
}
