//! What a case is written in: steps that change the files of a small game without problems.

use crate::common::Mod;

pub const RULES: &str = "RULES.INI";
pub const LANGRULE: &str = "LANGRULE.INI";
pub const FIRESTRM: &str = "FIRESTRM.INI";
pub const MPLAYER: &str = "MPLAYER.INI";
pub const AI: &str = "AI.INI";
pub const AIFS: &str = "AIFS.INI";
pub const ART: &str = "ART.INI";
/// A game that has this map is checked with it open, in the mode that the map is for.
pub const MAP: &str = "arena.map";

/// Installs the expansion, without which AIFS.INI is not read.
pub const WITH_FIRESTORM: Step = append(FIRESTRM, "[TANK]\nCost=5");
pub const WITH_SKIRMISH_MAP: Step =
    append(MAP, "[Basic]\nMultiplayerOnly=1\n\n[Waypoints]\n0=5050\n1=6060");

/// One check on one mistake. [`Case::run`] is in the harness.
pub struct Case<'a> {
    pub code: &'a str,
    /// Comes before both the mistake and the near miss.
    pub setup: &'a [Step<'a>],
    pub mistake: Step<'a>,
    /// Looks like the mistake, but the check must not report it.
    pub near_miss: Step<'a>,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Replace { file: &'a str, old: &'a str, new: &'a str },
    Append { file: &'a str, lines: &'a str },
    Write { file: &'a str, bytes: &'a [u8] },
    Delete { file: &'a str },
}

/// Replaces the first occurrence.
pub const fn replace<'a>(file: &'a str, old: &'a str, new: &'a str) -> Step<'a> {
    Step::Replace { file, old, new }
}

/// Adds lines at the end of a file, which is created if it is missing.
pub const fn append<'a>(file: &'a str, lines: &'a str) -> Step<'a> {
    Step::Append { file, lines }
}

pub const fn write<'a>(file: &'a str, bytes: &'a [u8]) -> Step<'a> {
    Step::Write { file, bytes }
}

pub const fn delete(file: &str) -> Step<'_> {
    Step::Delete { file }
}

/// The game in `game/` after some steps, in a folder of its own.
///
/// The snapshots hold line numbers of those files, so a case adds what it needs in its `setup`.
pub fn game_after(steps: &[Step<'_>]) -> Mod {
    let game = Mod::with(&[
        (RULES, include_str!("game/RULES.INI")),
        (AI, include_str!("game/AI.INI")),
        (ART, include_str!("game/ART.INI")),
    ]);
    for step in steps {
        match *step {
            Step::Replace { file, old, new } => {
                game.replace(file, old, new);
            }
            Step::Append { file, lines } => {
                let mut text = String::new();
                if game.path(file).exists() {
                    text = game.text(file);
                }
                game.write(file, format!("{text}{lines}\n"));
            }
            Step::Write { file, bytes } => game.write(file, bytes),
            Step::Delete { file } => std::fs::remove_file(game.path(file)).unwrap(),
        }
    }
    game
}
