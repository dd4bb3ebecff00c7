//! Another writer never loses work.

use std::io::{self, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use super::{RULES, game};
use crate::common::Mod;

fn small_game() -> Mod {
    game(&[("RULES.INI", RULES)])
}

/// Runs `set` beside another writer, which starts at every moment of its run in turn.
/// Gives how many of that writer's lines are missing afterwards.
fn race(rounds: u32, write: impl Fn(&Mod, &str) -> io::Result<()>) -> u32 {
    let game = small_game();
    let start = Instant::now();
    game.ok("set RULES.INI RIFLE Cost 1");
    let run_time = start.elapsed();
    let mut lost = 0;
    for round in 0..rounds {
        let mut command = game.command(&format!("set RULES.INI RIFLE Cost {}", round + 2));
        let mut set = command.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(run_time * (round % 50) / 45);
        let line = format!("; note {round}.\n");
        // Windows refuses a save while another program has the file open, and the editor says so.
        let attempts = if cfg!(windows) { 10_000 } else { 1 };
        assert!((0..attempts).any(|_| write(&game, &line).is_ok()));
        assert!(set.wait().unwrap().success());
        lost += u32::from(!game.text("RULES.INI").contains(&line));
    }
    assert_eq!(game.files().len(), 1);
    lost
}

fn save_by_rename(game: &Mod, line: &str) -> io::Result<()> {
    game.write("../next", std::fs::read_to_string(game.path("RULES.INI"))? + line);
    std::fs::rename(game.path("../next"), game.path("RULES.INI"))
}

fn append(game: &Mod, line: &str) -> io::Result<()> {
    std::fs::File::options().append(true).open(game.path("RULES.INI"))?.write_all(line.as_bytes())
}

/// Gives how many of the edits are missing afterwards.
fn race_of_data_folders(rounds: usize) -> usize {
    let game = small_game();
    let key = |round: usize, home: &str| format!("Zq{home}{round}");
    for round in 0..rounds {
        let commands = ["a", "b"].map(|home| {
            let mut command = game.command(&format!("set RULES.INI RIFLE {} 1", key(round, home)));
            command.env("RULESTACK_HOME", game.path("..").join(home));
            command.stdout(Stdio::null()).spawn().unwrap()
        });
        for mut command in commands {
            assert!(command.wait().unwrap().success());
        }
    }
    assert_eq!(game.files().len(), 1);
    2 * rounds - game.text("RULES.INI").matches("\nZq").count()
}

#[test]
fn no_race_loses_a_line() {
    assert_eq!([race(50, save_by_rename), race(50, append)], [0, 0]);
    assert_eq!(race_of_data_folders(20), 0);
}

#[test]
#[ignore = "takes a minute"]
fn no_race_of_a_thousand_loses_a_line() {
    assert_eq!([race(1000, save_by_rename), race(1000, append)], [0, 0]);
    assert_eq!(race_of_data_folders(500), 0);
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn a_slow_writer_is_waited_for_and_a_stuck_one_is_not_overwritten() {
    let game = small_game();
    let mut file = std::fs::File::create(game.path("RULES.INI")).unwrap();
    file.write_all(b"[InfantryTypes]\n0=RIFLE\n[RIFLE]\nCost=100\n").unwrap();
    game.refuses("set RULES.INI RIFLE Cost 5", "Another program is writing");
    let mut set = game.command("set RULES.INI RIFLE Cost 5").stdout(Stdio::null()).spawn().unwrap();
    std::thread::sleep(Duration::from_millis(200));
    file.write_all(b"Strength=125\n").unwrap();
    drop(file);
    assert!(set.wait().unwrap().success());
    assert!(game.text("RULES.INI").ends_with("Cost=5\nStrength=125\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn status_2_is_never_given_once_a_file_has_changed() {
    let game = small_game();
    let full = || std::fs::File::create("/dev/full").unwrap();
    let status = |line| game.command(line).stdout(full()).output().unwrap().status.code();
    assert_eq!(status("set RULES.INI RIFLE Cost 5"), Some(0));
    assert_eq!(status("get RIFLE Cost"), Some(2));
    assert_eq!(game.value("RIFLE Cost"), "5");
}

#[cfg(target_os = "linux")]
#[test]
fn an_empty_data_folder_setting_puts_nothing_into_the_current_folder() {
    let game = small_game();
    let mut command = game.command("set RULES.INI RIFLE Cost 5");
    command.env("RULESTACK_HOME", "").env("XDG_DATA_HOME", game.path("../data"));
    assert!(command.current_dir(&game.root).output().unwrap().status.success());
    assert_eq!(game.files().len(), 1);
}

#[test]
fn a_save_of_many_maps_that_is_killed_leaves_all_or_none() {
    let game = small_game();
    for number in 0..40 {
        game.write(&format!("m{number}.map"), "[PILE]\nCost=1\n");
    }
    let start = Instant::now();
    game.ok("rename PILE HUT0");
    let run_time = start.elapsed();
    let mut id = "HUT0".to_owned();
    for round in 1..=16 {
        let next = format!("HUT{round}");
        let mut rename =
            game.command(&format!("rename {id} {next}")).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(run_time * (round + 4) / 18);
        rename.kill().unwrap();
        rename.wait().unwrap();
        game.open();
        if game.text("RULES.INI").contains(&format!("[{next}]")) {
            id = next;
        }
        let files = game.files();
        assert_eq!(files.len(), 41, "{:?}", files.keys());
        let header = format!("[{id}]");
        assert!(files.values().all(|bytes| String::from_utf8_lossy(bytes).contains(&header)));
    }
}
