//! The problems of a whole mod: one for each cause, and only the new ones.

use rulestack::insight::check::{Coverage, Problem};
use rulestack::sync::Task;
use rulestack::workspace::{ProblemCache, Workspace};

use crate::common::Mod;

/// The sample with three maps that have the same leftover.
pub(crate) fn with_leftovers() -> Mod {
    let game = Mod::sample();
    for name in ["a", "b", "c"] {
        game.write(&format!("{name}.map"), "[Basic]\nName=x\n[Waypoints]\n0=1001\n1=1002\n[ScriptTypes]\n0=LEFTOVER\n[TeamTypes]\n0=OWN\n[OWN]\nTaskForce=M_ARMOR\nScript=LEFTOVER\n");
    }
    game
}

#[test]
fn one_cause_in_many_maps_is_one_problem_and_many_rows() {
    let game = with_leftovers();
    assert_eq!(game.codes("--all-maps").iter().filter(|code| *code == "empty-script").count(), 3);
    let text = game.ok("check --all-maps");
    assert!(
        text.matches("LEFTOVER has no lines").count() == 1
            && text.contains("2 more lines, in 3 files"),
        "{text}"
    );
}

#[test]
fn a_long_list_has_a_line_for_each_problem_under_its_file() {
    let game = Mod::sample();
    for number in 0..40 {
        game.write(
            &format!("m{number}.map"),
            format!("[Basic]\nName=x\n[Waypoints]\n0=1001\n1=1002\n[BULWARK]\nCost={number}x\n"),
        );
    }
    let text = game.ok("check --all-maps");
    assert!(text.contains("\nm7.map\n      7: warning[") && text.lines().count() < 150, "{text}");
    assert!(text.trim_end().ends_with("maps."), "{text}");
}

#[test]
fn other_scenarios_are_checked_on_request() {
    let game = Mod::sample();
    game.ok("set AI.INI M_WING 1 1,COLOSSUS");
    let has_it = |arguments| game.codes(arguments).contains(&"unknown-member".into());
    assert!(!has_it("") && has_it("--all-scenarios"));
    assert!(game.ok("check --all-scenarios").contains("In a skirmish without Firestorm: COLOSSUS"));
}

#[test]
fn a_workflow_fails_on_new_warnings_only() {
    let game = with_leftovers();
    let old = with_leftovers();
    let status = |line: &str| game.command(line).arg(&old.root).output().unwrap().status.code();
    assert_eq!(game.run("check --fail-on warning").status.code(), Some(1));
    game.replace("AI.INI", "[TaskForces]", "; Every line moves.\r\n[TaskForces]");
    assert_eq!(status("check --all-maps --all-scenarios --fail-on hint --against"), Some(0));
    game.replace("AI.INI", "Max=3", "max=100%");
    assert_eq!(status("check --fail-on warning --against"), Some(1));
    let output = game.command("check --format github --against").arg(&old.root).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.starts_with("::warning file=Мод é 1/AI.INI,line=")
            && text.contains("title=key-case::")
            && text.contains("max=100%25"),
        "{text}"
    );
    assert!(!text.contains("cannot-recruit"), "{text}");
}

#[test]
fn a_mod_names_its_baseline() {
    let game = Mod::sample();
    let old = Mod::sample();
    game.write("rulestack.ini", format!("[Rulestack]\nBaseline={}\n", old.root.display()));
    assert_eq!(game.codes(""), [""; 0]);
    assert!(!game.codes("--no-baseline").is_empty());
    game.refuses("check --revision v1", "git");
}

#[test]
fn a_map_that_is_saved_outside_is_checked_anew() {
    let game = with_leftovers();
    let mut workspace = game.open();
    let cache = ProblemCache::default();
    let places = |workspace: &Workspace| {
        let found = workspace.inspection().run(Coverage::WHOLE_MOD, &cache, &Task::new()).unwrap();
        found
            .problems
            .iter()
            .flat_map(Problem::with_others)
            .filter(|problem| problem.check.code == "empty-script")
            .count()
    };
    assert_eq!(places(&workspace), 3);
    game.write("b.map", game.text("b.map") + "[LEFTOVER]\n0=0,1\n");
    workspace.reload().unwrap();
    assert_eq!(places(&workspace), 2);
}

#[test]
fn what_every_scenario_has_is_told_once_whichever_map_is_open() {
    let game = Mod::sample();
    game.replace("AI.INI", "Max=3", "max=3");
    game.ok("set AI.INI M_WING 1 1,COLOSSUS");
    let mut workspace = game.open();
    let cache = ProblemCache::default();
    for map in [None, Some("Maps/landfall.map"), None] {
        workspace.open_map(map.map(|name| game.root.join(name)).as_deref()).unwrap();
        let found = workspace.inspection().run(Coverage::WHOLE_MOD, &cache, &Task::new()).unwrap();
        let places = || found.problems.iter().flat_map(Problem::with_others);
        let misspelt: Vec<_> = places().filter(|place| place.check.code == "key-case").collect();
        assert!(matches!(misspelt[..], [only] if only.occasion.is_none()), "{misspelt:?}");
        assert_eq!(places().filter(|place| place.check.code == "unknown-member").count(), 1);
    }
}

#[test]
fn a_closed_map_finds_a_global_task_force_in_another_letter_case() {
    let game = Mod::sample();
    let before = game.codes("--all-maps");
    game.write("a.map", "[Basic]\nName=x\n[Waypoints]\n0=1001\n1=1002\n[TeamTypes]\n0=OWN\n[OWN]\nTaskForce=m_armor\nScript=hit_anything\n");
    assert_eq!(game.codes("--all-maps"), before);
}
