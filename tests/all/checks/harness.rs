//! Runs a case, and describes what it found. No other file of these tests calls the library.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path};

use rulestack::engine::crashes;
use rulestack::insight::check::{
    CheckCache, Coverage, Fix, Problem, Silenced, all_checks, find_problems, presented,
};
use rulestack::model::analysis::{Analysis, Stack};
use rulestack::workspace::Workspace;
use similar::TextDiff;

use super::case::{Case, GameStep, MAP, game_after};
use crate::common::{Files, Mod};

/// Keeps an inline snapshot within 100 columns.
const MESSAGE_WIDTH: usize = 92;

/// Each value that the game loads, under a name that says where and in which scenario.
pub(super) type Values = BTreeMap<String, String>;

impl Case<'_> {
    /// Returns the text for the snapshot: each problem of this check, and what its fix does.
    ///
    /// Fails if the near miss is reported or the mistake is not, if a fix leaves its problem, or
    /// if a safe fix changes a value.
    pub(super) fn run(&self) -> String {
        let code = self.code;
        let near_miss = self.game_with(self.near_miss);
        assert!(!codes_in(&near_miss).contains(code), "{code} reports the near miss");

        let game = self.game_with(self.mistake);
        let mut other_codes = codes_in(&game);
        let is_reported = other_codes.remove(code);
        assert!(is_reported, "{code} misses the mistake; reported are {other_codes:?}");

        let mut text = String::new();
        for (position, problem) in problems_of(code, &open(&game)).iter().enumerate() {
            text += &describe_problem(problem, &game);
            if problem.fix.is_some() {
                text += &self.try_fix(position);
            }
        }
        text + &describe_codes("also reported", &other_codes)
    }

    fn game_with(&self, last: GameStep<'_>) -> Mod {
        let mut steps = self.setup.to_vec();
        steps.push(last);
        game_after(&steps)
    }

    /// Fixes one of this check's problems in a fresh copy of the game, and describes the result.
    fn try_fix(&self, position: usize) -> String {
        let code = self.code;
        let game = self.game_with(self.mistake);
        let files_before = game.files();
        let mut workspace = open(&game);
        let problems = problems_of(code, &workspace);
        let problem = &problems[position];
        let fix = problem.fix.as_ref().unwrap();

        let caveats = apply_and_save(fix, &mut workspace);

        // The count catches a problem that is only worded differently after the fix.
        let left = problems_of(code, &open(&game));
        let is_still_there = left.iter().any(|other| other.message == problem.message);
        assert!(
            left.len() < problems.len() && !is_still_there,
            "the fix \"{}\" does not remove {code}; it changed {:#?}",
            fix.label,
            game.changes(&files_before)
        );

        let mut text = String::new();
        if fix.is_safe {
            self.assert_is_safe(&game);
            text += &format!("safe fix: {}\n", fix.label);
        } else {
            text += &format!("unsafe fix: {}\n", fix.label);
        }
        for caveat in caveats {
            text += &wrapped(&format!("caveat: {}", without_folder(&caveat, &game)));
        }
        text += &describe_diff(&files_before, &game.files());
        text + &describe_codes("reported after the fix", &codes_in(&game))
    }

    /// Fails if the fix has changed a value, or if `check --fix` would not make it.
    fn assert_is_safe(&self, fixed: &Mod) {
        let code = self.code;
        let unfixed = self.game_with(self.mistake);
        let changed = changed_values(&loaded_values(&unfixed), &loaded_values(fixed));
        assert!(changed.is_empty(), "the safe fix of {code} changes values: {changed:#?}");

        // `--fix` leaves out, without a word, any fix that its own proof does not pass.
        let mut line = String::from("check --fix");
        if unfixed.path(MAP).exists() {
            line += &format!(" --map {MAP}");
        }
        unfixed.ok(&line);
        for problem in problems_of(code, &open(&unfixed)) {
            let is_safe = problem.fix.is_some_and(|fix| fix.is_safe);
            assert!(!is_safe, "`check --fix` does not make the safe fix of {code}");
        }
    }
}

/// In the order of the manual, without the table of crashes, which has tests of its own.
pub(super) fn all_codes() -> Vec<&'static str> {
    let is_crash = |code| crashes::all().any(|crash| crash.code == code);
    all_checks().map(|check| check.code).filter(|&code| !is_crash(code)).collect()
}

/// The codes of all problems in a game and its maps.
pub(super) fn codes_in(game: &Mod) -> BTreeSet<&'static str> {
    all_problems(&open(game)).iter().map(|problem| problem.check.code).collect()
}

/// With its map open, if it has one.
fn open(game: &Mod) -> Workspace {
    let mut workspace = game.open();
    if game.path(MAP).exists() {
        workspace.open_map(Some(Path::new(MAP))).unwrap();
    }
    workspace
}

fn all_problems(workspace: &Workspace) -> Vec<Problem> {
    let coverage = Coverage { maps: true, scenarios: false };
    presented(
        find_problems(workspace.editor(), workspace.choice(), coverage, &CheckCache::default()),
        &Silenced::default(),
    )
}

fn problems_of(code: &str, workspace: &Workspace) -> Vec<Problem> {
    let mut problems = all_problems(workspace);
    problems.retain(|problem| problem.check.code == code);
    problems
}

/// Does what the fix's button in the window does. Returns what the user would have to agree to.
fn apply_and_save(fix: &Fix, workspace: &mut Workspace) -> Vec<String> {
    let change = workspace.editor().repair(&fix.label, &fix.repairs).unwrap();
    workspace.apply(&change).unwrap();
    workspace.save().unwrap();
    change.caveats
}

/// The rules and the AI in every scenario, without the map and with it.
///
/// This reads whole loads, so that it does not depend on the proof that edits have to pass.
pub(super) fn loaded_values(game: &Mod) -> Values {
    let mut values = Values::new();
    add_scenarios(&mut values, game, game.open().analysis(), "");
    if game.path(MAP).exists() {
        add_scenarios(&mut values, game, open(game).analysis(), &format!(" --map {MAP}"));
    }
    values
}

/// `map_option` is what makes the command line open the map that `analysis` has open.
fn add_scenarios(values: &mut Values, game: &Mod, analysis: &Analysis, map_option: &str) {
    for scenario in analysis.game.scenarios() {
        let firestorm = if scenario.firestorm { "on" } else { "off" };
        let options = format!("--mode {} --firestorm {firestorm}{map_option}", scenario.mode);
        for (name, value) in rules_values(&analysis.in_scenario(scenario)) {
            values.insert(format!("{options}: {name}"), value);
        }
        let ai = game.json(&format!("dump {options}"));
        for (list, objects) in ai.as_object().unwrap() {
            values.insert(format!("{options}: {list}"), objects.to_string());
        }
    }
}

fn rules_values(analysis: &Analysis) -> Values {
    let mut values = Values::new();
    for object in analysis.rules().objects() {
        // Scripts and maps name a type by its position, so that is part of its meaning.
        let name = format!("{:?} {} [{}]", object.kind, object.position, object.id);
        for key in analysis.engine().keys_of(object.kind) {
            values.insert(format!("{name} {}", key.name), format!("{:?}", object.value(key)));
        }
        values.insert(name, "exists".into());
    }
    // These two belong to no object.
    for section in ["Sides", "Colors"] {
        let with_defaults = false;
        for row in analysis.trace(Stack::Rules, section, with_defaults).rows {
            if let Some(value) = row.value {
                values.insert(format!("[{section}] {}", row.key), value);
            }
        }
    }
    values
}

/// The names of the values that differ, or that only one side has.
pub(super) fn changed_values(before: &Values, after: &Values) -> BTreeSet<String> {
    let mut changed = BTreeSet::new();
    for name in before.keys().chain(after.keys()) {
        if before.get(name) != after.get(name) {
            changed.insert(name.clone());
        }
    }
    changed
}

fn describe_problem(problem: &Problem, game: &Mod) -> String {
    let message = without_folder(&problem.summary(), game);
    let mut text = wrapped(&format!("{}[{}]: {message}", problem.severity, problem.check.code));
    let file = without_folder(&problem.path.to_string_lossy(), game);
    match &problem.line {
        Some(line) => {
            text += &format!("at {file}:{}: {}\n", line.number, visible(line.text.as_bytes()));
        }
        None => text += &format!("at {file}\n"),
    }
    text
}

fn describe_diff(before: &Files, after: &Files) -> String {
    let names: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let mut text = String::new();
    for name in names {
        let old = before.get(name).cloned().unwrap_or_default();
        let new = after.get(name).cloned().unwrap_or_default();
        let diff = TextDiff::from_lines(old.as_slice(), new.as_slice());
        for hunk in diff.unified_diff().context_radius(1).iter_hunks() {
            let first_line = hunk.ops()[0].old_range().start + 1;
            text += &format!("  @@ {name}:{first_line}\n");
            for change in hunk.iter_changes() {
                let line = format!("  {}{}", change.tag(), visible(change.value()));
                text += line.trim_end();
                text += "\n";
            }
        }
    }
    text
}

fn describe_codes(heading: &str, codes: &BTreeSet<&str>) -> String {
    if codes.is_empty() {
        return String::new();
    }
    let codes: Vec<&str> = codes.iter().copied().collect();
    wrapped(&format!("{heading}: {}", codes.join(", ")))
}

/// Makes the paths in a text relative to the game, and the same on every system.
fn without_folder(text: &str, game: &Mod) -> String {
    let folder = format!("{}{MAIN_SEPARATOR}", game.root.display());
    text.replace(&folder, "").replace(MAIN_SEPARATOR, "/")
}

/// A line without its LF, and with escapes for the bytes that a reader could not see.
fn visible(line: &[u8]) -> String {
    let mut text = String::new();
    for &byte in line.strip_suffix(b"\n").unwrap_or(line) {
        if byte == b' ' || byte.is_ascii_graphic() {
            text.push(char::from(byte));
        } else {
            text += &byte.escape_ascii().to_string();
        }
    }
    text
}

/// Breaks a sentence at spaces, and indents the lines after the first.
fn wrapped(sentence: &str) -> String {
    let mut text = String::new();
    let mut line = String::new();
    for word in sentence.split(' ') {
        if line.is_empty() {
            line = word.to_owned();
        } else if line.len() + 1 + word.len() > MESSAGE_WIDTH {
            text += &format!("{line}\n");
            line = format!("    {word}");
        } else {
            line += &format!(" {word}");
        }
    }
    format!("{text}{line}\n")
}
