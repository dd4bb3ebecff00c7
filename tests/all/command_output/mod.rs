//! What each command prints for people, on the sample mod.
//!
//! A command has a test of its name, whose snapshot is the file of that name in `snapshots`.

mod terminal;

use std::path::Path;

use clap::CommandFactory;
use rulestack::cli::Arguments;
use terminal::Terminal;

fn command_names() -> Vec<String> {
    let arguments = Arguments::command();
    arguments.get_subcommands().map(|command| command.get_name().to_owned()).collect()
}

#[test]
fn every_command_has_a_snapshot() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/all/command_output/snapshots");
    let names = command_names();
    assert!(!names.is_empty());
    for name in names {
        let function = format!("fn {}()", name.replace('-', "_"));
        let has_test = include_str!("mod.rs").contains(&function);
        let snapshot = std::fs::read_to_string(folder.join(format!("{name}.snap")));
        let is_run = snapshot.is_ok_and(|text| text.contains(&format!("$ rulestack {name}")));
        assert!(
            has_test && is_run,
            "`{name}` has no snapshot. Add the test `{function}` to {}, and run the command in it.",
            file!()
        );
    }
}

#[test]
fn help() {
    let mut terminal = Terminal::with_sample();
    terminal.run("--help");
    terminal.assert_snapshot("help");
}

#[test]
fn help_of_each_command() {
    let mut terminal = Terminal::with_sample();
    for name in command_names() {
        terminal.run(&format!("{name} --help"));
    }
    // Every command repeats these options, which the snapshot of `help` has in full.
    let general_help = terminal.output_of("--help");
    let start = general_help.find("Scenario:\n").unwrap();
    let end = general_help.find("\nExit status:").unwrap();
    terminal.abbreviate(&general_help[start..end], "Scenario: [as in rulestack --help]\n");
    terminal.assert_snapshot("help_of_each_command");
}

#[test]
fn wrong_arguments() {
    let mut terminal = Terminal::with_sample();
    terminal.run("get demo Shell155");
    terminal.run("uses demo Shell155 --kind gun");
    terminal.run("dump demo --map nowhere.map");
    terminal.assert_snapshot("wrong_arguments");
}

#[test]
fn get() {
    let mut terminal = Terminal::with_sample();
    terminal.run("get demo Shell155 Damage");
    terminal.run("get demo Shell155 Damage --mode campaign --firestorm off");
    terminal.run("get demo CombatDamage MinDamage");
    terminal.run("get demo M_PUSH Max");
    terminal.run("get demo Shell155 Damgae");
    terminal.assert_snapshot("get");
}

#[test]
fn set() {
    let mut terminal = Terminal::with_sample();
    terminal.run("set demo MPLAYER.INI Shell155 Damage 90 --dry-run");
    terminal.run("set demo MPLAYER.INI Shell155 Damage 90");
    terminal.run("set demo AI.INI M_PUSH max 3");
    terminal.assert_snapshot("set");
}

#[test]
fn table() {
    let mut terminal = Terminal::with_sample();
    terminal.run("table demo vehicles");
    terminal.run("table demo warheads --keys Verses --json");
    terminal.run("table demo vehicles --keys Cots");
    terminal.assert_snapshot("table");
}

#[test]
fn import() {
    let mut terminal = Terminal::with_sample();
    terminal.folder.write("costs.csv", "ID,Cost,Primary.Damage\nBULWARK,900,80\nFERRY,700,\n");
    terminal.run("import demo MPLAYER.INI costs.csv --dry-run");
    terminal.run("import demo MPLAYER.INI costs.csv");
    terminal.run("import demo MPLAYER.INI costs.csv");
    terminal.assert_snapshot("import");
}

#[test]
fn copy_side() {
    let mut terminal = Terminal::with_sample();
    terminal
        .run("copy-side demo Meridian Cinder --replace BULWARK=SCORCHER --replace KESTREL=MOTH");
    terminal.run("copy-side demo Meridian Cinder --replace BULWARK=YARD");
    terminal.assert_snapshot("copy-side");
}

#[test]
fn tech() {
    let mut terminal = Terminal::with_sample();
    terminal.run("tech demo --house Cinder");
    terminal.run("tech demo --house Cindre");
    terminal.assert_snapshot("tech");
}

#[test]
fn uses() {
    let mut terminal = Terminal::with_sample();
    terminal.run("uses demo Shell155");
    terminal.run("uses demo M_PUSH");
    terminal.assert_snapshot("uses");
}

#[test]
fn rename() {
    let mut terminal = Terminal::with_sample();
    terminal.run("rename demo M_ARMOR M_TANKS --dry-run");
    terminal.run("rename demo Shell155 Shell203");
    terminal.run("rename demo M_PUSH M_HOME");
    terminal.assert_snapshot("rename");
}

#[test]
fn remove() {
    let mut terminal = Terminal::with_sample();
    terminal.run("remove demo C_SNIPERS");
    terminal.run("remove demo C_SNIPERS --replace-with M_PUSH --dry-run");
    terminal.run("remove demo C_SNIPERS --replace-with M_PUSH");
    terminal.assert_snapshot("remove");
}

#[test]
fn dump() {
    let mut terminal = Terminal::with_sample();
    terminal.run("dump demo");
    terminal.assert_snapshot("dump");
}

#[test]
fn compare() {
    let mut terminal = Terminal::with_sample();
    terminal.run("sample old");
    terminal.run("set demo RULES.INI HAULER Cost 1500");
    terminal.run("compare demo --against old");
    terminal.run("compare demo --against old --json");
    terminal.run("compare demo --against old --csv");
    terminal.run("compare demo --against nowhere");
    terminal.assert_snapshot("compare");
}

#[test]
fn mission() {
    let mut terminal = Terminal::with_sample();
    terminal.run("mission demo --map landfall.map");
    terminal.run("mission demo --map saltflats.mpr --json");
    terminal.run("mission demo");
    terminal.assert_snapshot("mission");
}

#[test]
fn picture() {
    let mut terminal = Terminal::with_sample();
    terminal.run("picture demo --map landfall.map --out landfall.png");
    terminal.run("picture demo --map saltflats.mpr --out flats.png --dry-run --json");
    terminal.run("picture demo --map badlands.sed --out seed.png");
    terminal.assert_snapshot("picture");
}

#[test]
fn options() {
    let mut terminal = Terminal::with_sample();
    terminal.run("options demo");
    terminal.run("options demo --json");
    terminal.run("get demo HAULER Cost --option chkVeterans=on");
    terminal.assert_snapshot("options");
}

#[test]
fn diff() {
    let mut terminal = Terminal::with_sample();
    terminal.run("diff demo");
    terminal.assert_snapshot("diff");
}

#[test]
fn check() {
    let mut terminal = Terminal::with_sample();
    terminal.run("check demo");
    terminal.assert_snapshot("check");
}

#[test]
fn check_with_an_error_and_hints_in_full() {
    let mut terminal = Terminal::with_sample();
    terminal.folder.replace("demo/AI.INI", "TaskForce=M_ARMOR", "TaskForce=<none>");
    terminal.run("check demo --mode campaign --all-maps --hints");
    terminal.assert_snapshot("check_with_an_error_and_hints_in_full");
}

#[test]
fn check_and_fix() {
    let mut terminal = Terminal::with_sample();
    terminal.run("check demo --fix --dry-run");
    terminal.run("check demo --fix");
    terminal.assert_snapshot("check_and_fix");
}

#[test]
fn export() {
    let mut terminal = Terminal::with_sample();
    terminal.run_and_shorten("export demo --out cleaned --dry-run");
    terminal.run("export demo --out cleaned --drop-unused");
    terminal.run("export demo --out demo");
    terminal.assert_snapshot("export");
}

#[test]
fn why() {
    let mut terminal = Terminal::with_sample();
    terminal.run("why demo C_RUSH --house Cinder --difficulty hard");
    terminal.run("why demo C_BLACKOUT --house Cinder --difficulty hard");
    terminal.run("why demo C_SNIPERS --house Cinder --difficulty hard");
    terminal.assert_snapshot("why");
}

#[test]
fn odds() {
    let mut terminal = Terminal::with_sample();
    terminal.run("odds demo --house Meridian --difficulty easy --situation late");
    terminal.run("odds demo --house Cinder --difficulty hard --situation opening");
    terminal.run("odds demo --house Meridian --difficulty hard --by unit");
    terminal.assert_snapshot("odds");
}

#[test]
fn maps() {
    let mut terminal = Terminal::with_sample();
    terminal.run("maps demo");
    terminal.assert_snapshot("maps");
}

#[test]
fn checksum() {
    let mut terminal = Terminal::with_sample();
    terminal.run("checksum demo");
    terminal.output_of("sample other");
    terminal.run("checksum demo --against other");
    terminal.folder.replace("other/AI.INI", "Max=2", "Max=3");
    terminal.run("checksum demo --against other");
    terminal.assert_snapshot("checksum");
}

/// Another test compares the whole page with `docs/checks.md`.
#[test]
fn checks() {
    let mut terminal = Terminal::with_sample();
    terminal.run_and_keep_start("checks");
    terminal.assert_snapshot("checks");
}

#[test]
fn sample() {
    let mut terminal = Terminal::with_sample();
    terminal.run("sample fresh");
    terminal.run("sample fresh");
    terminal.assert_snapshot("sample");
}

#[test]
fn completions() {
    let mut terminal = Terminal::with_sample();
    terminal.run_and_keep_start("completions bash");
    terminal.assert_snapshot("completions");
}
