//! The checksums that a lobby compares before it lets a player in.

use crate::format::ini::Document;
use crate::model::game::{Game, LayerId, Mode, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksums {
    pub rules: u32,
    pub ai: u32,
    pub art: u32,
}

const RULES: [LayerId; 4] =
    [LayerId::Rules, LayerId::Firestorm, LayerId::Multiplayer, LayerId::MultiplayerFs];
const AI: [LayerId; 2] = [LayerId::Ai, LayerId::AiFs];
const ART: [LayerId; 2] = [LayerId::Art, LayerId::ArtFs];

/// The text that a layer adds to its sum, if it adds any. A lobby is never a campaign.
fn counted(game: &Game, layer: LayerId, firestorm: bool) -> Option<&Document> {
    let slot = game
        .slot(layer)
        .filter(|_| Scenario { mode: Mode::Skirmish, firestorm }.skips(layer).is_none())?;
    let counts = match layer {
        LayerId::Multiplayer | LayerId::MultiplayerFs => {
            slot.document.sections().any(|section| section.exists())
        }
        LayerId::ArtFs => slot.exists,
        _ => true,
    };
    counts.then_some(&*slot.document)
}

/// The game strips AI.INI's digest when it loads the file.
fn keeps_digest(layer: LayerId) -> bool {
    layer != LayerId::Ai
}

impl Checksums {
    pub fn of(game: &Game, firestorm: bool) -> Checksums {
        let id =
            |&layer: &LayerId| Some(counted(game, layer, firestorm)?.lobby_id(keeps_digest(layer)));
        let sum = |layers: &[LayerId]| layers.iter().filter_map(id).fold(0, u32::wrapping_add);
        Checksums { rules: sum(&RULES), ai: sum(&AI), art: sum(&ART) }
    }

    /// For each of [`Self::named`], the files that it is made from.
    pub fn sources(game: &Game, firestorm: bool) -> [Vec<&str>; 3] {
        let is_source = |layer: &&LayerId| {
            game.layer(**layer).is_some() && counted(game, **layer, firestorm).is_some()
        };
        [&RULES[..], &AI, &ART]
            .map(|layers| layers.iter().filter(is_source).map(|&layer| game.name(layer)).collect())
    }

    pub fn named(self) -> [(&'static str, String); 3] {
        [("rules", self.rules), ("ai", self.ai), ("art", self.art)]
            .map(|(name, sum)| (name, format!("{sum:08X}")))
    }

    /// A sentence for the user if going from one game to the other locks out players who keep the old files.
    pub fn change_notice(before: &Game, after: &Game) -> Option<String> {
        let [old, new] =
            [before, after].map(|game| Checksums::of(game, game.has_firestorm()).named());
        let changed: Vec<_> = old
            .iter()
            .zip(&new)
            .filter(|(old, new)| old != new)
            .map(|(old, _)| old.0.replace("ai", "AI"))
            .collect();
        (!changed.is_empty()).then(|| {
            format!(
                "This changes the lobby's {} checksum: every player needs the new files.",
                changed.join(" and ")
            )
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LobbyMismatch {
    pub layer: LayerId,
    /// Where the two files first part ways, and what each has there.
    pub section: Option<String>,
    pub ours: String,
    pub theirs: String,
}

/// For each file that would get the other player refused, its first difference.
pub fn lobby_mismatch(ours: &Game, theirs: &Game, firestorm: bool) -> Vec<LobbyMismatch> {
    let of_layer = |layer: LayerId| {
        let [a, b] = [ours, theirs].map(|game| {
            counted(game, layer, firestorm)
                .map(|document| document.canonical_text(keeps_digest(layer)))
        });
        if a == b {
            return None;
        }
        let lines = |text: &'_ Option<String>| {
            text.iter()
                .flat_map(|text| text.lines())
                .filter(|line| !line.is_empty())
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let (a, b) = (lines(&a), lines(&b));
        let shared = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
        let at = |lines: &[String]| {
            lines.get(shared).cloned().unwrap_or(
                if lines.is_empty() { "no such file" } else { "the end of the file" }.into(),
            )
        };
        let section = a[..shared].iter().rfind(|line| line.starts_with('[')).cloned();
        Some(LobbyMismatch { layer, section, ours: at(&a), theirs: at(&b) })
    };
    RULES.into_iter().chain(AI).chain(ART).filter_map(of_layer).collect()
}

impl LobbyMismatch {
    pub fn text(&self, our_game: &Game) -> String {
        let place = self
            .section
            .as_ref()
            .map(|section| format!("in or after {section}, "))
            .unwrap_or_default();
        format!(
            "{}: {place}we have {} where they have {}",
            our_game.name(self.layer),
            self.ours,
            self.theirs
        )
    }
}
