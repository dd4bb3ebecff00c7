//! Another writer never loses work.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::{RULES, game};
use crate::common::Mod;

fn small_game() -> Mod {
    game(&[("RULES.INI", RULES)])
}

fn start_quietly(command: &mut Command) -> Child {
    command.stdout(Stdio::null()).spawn().unwrap()
}

#[track_caller]
fn assert_succeeds(mut child: Child) {
    assert!(child.wait().unwrap().success());
}

/// Runs a command, and tells how long it took.
fn time(game: &Mod, line: &str) -> Duration {
    let start = Instant::now();
    game.ok(line);
    start.elapsed()
}

/// Runs `set` beside another writer, which starts at every moment of its run in turn.
/// Gives how many of that writer's lines are missing afterwards.
fn lines_lost_in_race(rounds: u32, write: impl Fn(&Mod, &str) -> io::Result<()>) -> u32 {
    let game = small_game();
    let run_time = time(&game, "set RULES.INI RIFLE Cost 1");
    // Windows refuses a save while another program has the file open, and the editor says so.
    let attempts = if cfg!(windows) { 10_000 } else { 1 };
    let mut lost = 0;
    for round in 0..rounds {
        let cost = round + 2;
        let set = start_quietly(&mut game.command(&format!("set RULES.INI RIFLE Cost {cost}")));
        // Fifty moments, from its start to a little past its end.
        std::thread::sleep(run_time * (round % 50) / 45);
        let line = format!("; note {round}.\n");
        assert!((0..attempts).any(|_| write(&game, &line).is_ok()));
        assert_succeeds(set);
        if !game.text("RULES.INI").contains(&line) {
            lost += 1;
        }
    }
    assert_eq!(game.files().len(), 1);
    lost
}

fn save_by_rename(game: &Mod, line: &str) -> io::Result<()> {
    let text = fs::read_to_string(game.path("RULES.INI"))?;
    game.write("../next", text + line);
    fs::rename(game.path("../next"), game.path("RULES.INI"))
}

fn append(game: &Mod, line: &str) -> io::Result<()> {
    let mut file = File::options().append(true).open(game.path("RULES.INI"))?;
    file.write_all(line.as_bytes())
}

/// Runs pairs of commands that have data folders of their own, and each add a key.
/// Gives how many of the keys are missing afterwards.
fn keys_lost_between_data_folders(rounds: usize) -> usize {
    let game = small_game();
    let homes = ["a", "b"];
    for round in 0..rounds {
        let mut children = Vec::new();
        for home in homes {
            let mut set = game.command(&format!("set RULES.INI RIFLE Zq{home}{round} 1"));
            set.env("RULESTACK_HOME", game.path("..").join(home));
            children.push(start_quietly(&mut set));
        }
        for child in children {
            assert_succeeds(child);
        }
    }
    assert_eq!(game.files().len(), 1);
    homes.len() * rounds - game.text("RULES.INI").matches("\nZq").count()
}

#[test]
fn no_race_loses_a_line() {
    assert_eq!(lines_lost_in_race(50, save_by_rename), 0);
    assert_eq!(lines_lost_in_race(50, append), 0);
    assert_eq!(keys_lost_between_data_folders(20), 0);
}

#[test]
#[ignore = "takes a minute"]
fn no_race_of_a_thousand_loses_a_line() {
    assert_eq!(lines_lost_in_race(1000, save_by_rename), 0);
    assert_eq!(lines_lost_in_race(1000, append), 0);
    assert_eq!(keys_lost_between_data_folders(500), 0);
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn a_slow_writer_is_waited_for_and_a_stuck_one_is_not_overwritten() {
    let game = small_game();
    let mut file = File::create(game.path("RULES.INI")).unwrap();
    file.write_all(b"[InfantryTypes]\n0=RIFLE\n[RIFLE]\nCost=100\n").unwrap();
    game.refuses("set RULES.INI RIFLE Cost 5", "Another program is writing");

    let set = start_quietly(&mut game.command("set RULES.INI RIFLE Cost 5"));
    std::thread::sleep(Duration::from_millis(200));
    file.write_all(b"Strength=125\n").unwrap();
    drop(file);
    assert_succeeds(set);
    assert!(game.text("RULES.INI").ends_with("Cost=5\nStrength=125\n"));
}

/// The status of a command whose output cannot be written.
#[cfg(target_os = "linux")]
fn status_with_full_output(game: &Mod, line: &str) -> Option<i32> {
    let full = File::create("/dev/full").unwrap();
    game.command(line).stdout(full).output().unwrap().status.code()
}

#[cfg(target_os = "linux")]
#[test]
fn status_2_is_never_given_once_a_file_has_changed() {
    let game = small_game();
    assert_eq!(status_with_full_output(&game, "set RULES.INI RIFLE Cost 5"), Some(0));
    assert_eq!(status_with_full_output(&game, "get RIFLE Cost"), Some(2));
    assert_eq!(game.value("RIFLE Cost"), "5");
}

#[cfg(target_os = "linux")]
#[test]
fn an_empty_data_folder_setting_puts_nothing_into_the_current_folder() {
    let game = small_game();
    let mut command = game.command("set RULES.INI RIFLE Cost 5");
    command.env("RULESTACK_HOME", "").env("XDG_DATA_HOME", game.path("../data"));
    command.current_dir(&game.root);
    assert!(command.output().unwrap().status.success());
    assert_eq!(game.files().len(), 1);
}

#[test]
fn a_save_of_many_maps_that_is_killed_leaves_all_or_none() {
    const MAPS: usize = 40;
    let game = small_game();
    for number in 0..MAPS {
        game.write(&format!("m{number}.map"), "[PILE]\nCost=1\n");
    }
    let run_time = time(&game, "rename PILE HUT0");
    let mut id = "HUT0".to_owned();
    for round in 1..=16 {
        let next_id = format!("HUT{round}");
        let mut rename = start_quietly(&mut game.command(&format!("rename {id} {next_id}")));
        // From a quarter of its run to a little past its end.
        std::thread::sleep(run_time * (round + 4) / 18);
        rename.kill().unwrap();
        rename.wait().unwrap();

        // Opening the game finishes a save that was cut off.
        game.open();
        if game.text("RULES.INI").contains(&format!("[{next_id}]")) {
            id = next_id;
        }
        let files = game.files();
        assert_eq!(files.len(), MAPS + 1, "{:?}", files.keys());
        let header = format!("[{id}]");
        for (name, bytes) in &files {
            assert!(String::from_utf8_lossy(bytes).contains(&header), "{name} lacks {header}");
        }
    }
}
