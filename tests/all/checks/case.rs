//! What a case is written in: steps that change the files of a small game without problems.

use crate::common::Mod;

pub(super) const RULES: &str = "RULES.INI";
pub(super) const LANGRULE: &str = "LANGRULE.INI";
pub(super) const FIRESTRM: &str = "FIRESTRM.INI";
pub(super) const MPLAYER: &str = "MPLAYER.INI";
pub(super) const AI: &str = "AI.INI";
pub(super) const AIFS: &str = "AIFS.INI";
pub(super) const ART: &str = "ART.INI";
/// A game that has this map is checked with it open, in the mode that the map is for.
pub(super) const MAP: &str = "arena.map";

/// Installs the expansion, without which AIFS.INI is not read.
pub(super) const WITH_FIRESTORM: GameStep = append(FIRESTRM, "[TANK]\nCost=5");
/// Adds the least that makes a multiplayer map.
pub(super) const WITH_SKIRMISH_MAP: GameStep =
    append(MAP, "[Basic]\nMultiplayerOnly=1\n\n[Waypoints]\n0=5050\n1=6060");

/// Adds a mission without problems. Its trigger SEND raises the team RAID.
pub(super) const WITH_MISSION: GameStep = append(MAP, include_str!("game/mission.ini"));

/// One check on one mistake. [`Case::run`] is in the harness.
pub(super) struct Case<'a> {
    pub code: &'a str,
    /// Comes before both the mistake and the near miss.
    pub setup: &'a [GameStep<'a>],
    pub mistake: GameStep<'a>,
    /// Looks like the mistake, but the check must not report it.
    pub near_miss: GameStep<'a>,
}

/// One change to one of the game's files.
#[derive(Clone, Copy)]
pub(super) enum GameStep<'a> {
    Replace { file: &'a str, old: &'a str, new: &'a str },
    Append { file: &'a str, lines: &'a str },
    Write { file: &'a str, bytes: &'a [u8] },
    Delete { file: &'a str },
}

/// Replaces the first occurrence.
pub(super) const fn replace<'a>(file: &'a str, old: &'a str, new: &'a str) -> GameStep<'a> {
    GameStep::Replace { file, old, new }
}

/// Adds lines at the end of a file, which is created if it is missing.
pub(super) const fn append<'a>(file: &'a str, lines: &'a str) -> GameStep<'a> {
    GameStep::Append { file, lines }
}

/// Gives a file these very bytes.
pub(super) const fn write<'a>(file: &'a str, bytes: &'a [u8]) -> GameStep<'a> {
    GameStep::Write { file, bytes }
}

pub(super) const fn delete(file: &str) -> GameStep<'_> {
    GameStep::Delete { file }
}

/// The game in `game/` after some steps, in a folder of its own.
///
/// The snapshots hold line numbers of those files, so a case adds what it needs in its `setup`.
pub(super) fn game_after(steps: &[GameStep<'_>]) -> Mod {
    let game = Mod::with(&[
        (RULES, include_str!("game/RULES.INI")),
        // What the game needs in order not to crash, out of the way of the line numbers.
        ("LANGFS.INI", include_str!("game/LANGFS.INI")),
        (AI, include_str!("game/AI.INI")),
        (ART, include_str!("game/ART.INI")),
    ]);
    for step in steps {
        match *step {
            GameStep::Replace { file, old, new } => {
                game.replace(file, old, new);
            }
            GameStep::Append { file, lines } => {
                let mut text = String::new();
                if game.path(file).exists() {
                    text = game.text(file);
                }
                game.write(file, format!("{text}{lines}\n"));
            }
            GameStep::Write { file, bytes } => game.write(file, bytes),
            GameStep::Delete { file } => std::fs::remove_file(game.path(file)).unwrap(),
        }
    }
    game
}
