//! The checksums that a lobby compares before it lets a player in.

use strum::{EnumIter, IntoEnumIterator};

use crate::format::ini::Document;
use crate::model::game::{Game, InChecksum, LayerId, LayerSet, Mode, Scenario};

/// One of the sums that a lobby compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Checksum {
    /// Of the rules files, without their translations.
    Rules,
    /// Of the AI files.
    Ai,
    /// Of the art files.
    Art,
}

/// The text that a layer adds to its sum, if it adds any. A lobby is never a campaign.
fn counted(game: &Game, layer: LayerId, firestorm: bool) -> Option<&Document> {
    let lobby = Scenario::new(Mode::Skirmish, firestorm);
    if lobby.skips(layer).is_some() {
        return None;
    }
    let slot = game.slot(layer)?;
    let counts = match layer.spec().in_checksum {
        InChecksum::Never => false,
        InChecksum::Always => true,
        InChecksum::IfItExists => slot.exists,
        InChecksum::IfItHasSections => slot.document.sections().any(|section| section.exists()),
    };
    if counts { Some(&slot.document) } else { None }
}

/// The game strips AI.INI's digest when it loads the file.
fn keeps_digest(layer: LayerId) -> bool {
    layer != LayerId::Ai
}

impl Checksum {
    /// As the command line spells it.
    pub fn word(self) -> &'static str {
        match self {
            Checksum::Rules => "rules",
            Checksum::Ai => "ai",
            Checksum::Art => "art",
        }
    }

    /// As a sentence has it.
    pub fn noun(self) -> &'static str {
        match self {
            Checksum::Rules => "rules",
            Checksum::Ai => "AI",
            Checksum::Art => "art",
        }
    }

    fn layers(self) -> impl Iterator<Item = LayerId> {
        let stack = match self {
            Checksum::Rules => LayerSet::RULES,
            Checksum::Ai => LayerSet::AI,
            Checksum::Art => LayerSet::ART,
        };
        LayerId::global().filter(move |&layer| {
            layer.spec().in_checksum != InChecksum::Never && stack.contains(layer)
        })
    }

    /// The number that the lobby compares.
    pub fn of(self, game: &Game, firestorm: bool) -> u32 {
        let mut sum = 0u32;
        for layer in self.layers() {
            if let Some(document) = counted(game, layer, firestorm) {
                sum = sum.wrapping_add(document.lobby_id(keeps_digest(layer)));
            }
        }
        sum
    }

    /// The number in eight hexadecimal digits.
    pub fn text(self, game: &Game, firestorm: bool) -> String {
        format!("{:08X}", self.of(game, firestorm))
    }

    /// The names of the files that it is made from.
    pub fn sources(self, game: &Game, firestorm: bool) -> Vec<&str> {
        let mut names = Vec::new();
        for layer in self.layers() {
            if game.layer(layer).is_some() && counted(game, layer, firestorm).is_some() {
                names.push(game.name(layer));
            }
        }
        names
    }
}

/// A sentence if going from one game to the other locks out players who keep the old files.
pub fn checksum_notice(before: &Game, after: &Game) -> Option<String> {
    let mut changed = Vec::new();
    for sum in Checksum::iter() {
        if sum.of(before, before.has_firestorm()) != sum.of(after, after.has_firestorm()) {
            changed.push(sum.noun());
        }
    }
    if changed.is_empty() {
        return None;
    }
    Some(format!(
        "This changes the lobby's {} checksum: every player needs the new files.",
        changed.join(" and ")
    ))
}

/// Where two players' copies of a file first part ways.
#[derive(Clone, Debug, PartialEq)]
pub struct LobbyMismatch {
    /// The file.
    pub layer: LayerId,
    /// The last header that both have before that.
    pub section: Option<String>,
    /// What our file has there.
    pub ours: String,
    /// What theirs has.
    pub theirs: String,
}

/// For each file that would get the other player refused, its first difference.
pub fn lobby_mismatch(ours: &Game, theirs: &Game, firestorm: bool) -> Vec<LobbyMismatch> {
    let mut mismatches = Vec::new();
    for layer in Checksum::iter().flat_map(Checksum::layers) {
        let text_of =
            |game| Some(counted(game, layer, firestorm)?.canonical_text(keeps_digest(layer)));
        let our_text = text_of(ours);
        let their_text = text_of(theirs);
        if our_text != their_text {
            let our_text = our_text.unwrap_or_default();
            let their_text = their_text.unwrap_or_default();
            mismatches.push(LobbyMismatch::between(layer, &our_text, &their_text));
        }
    }
    mismatches
}

impl LobbyMismatch {
    fn between(layer: LayerId, ours: &str, theirs: &str) -> LobbyMismatch {
        let ours: Vec<&str> = ours.lines().filter(|line| !line.is_empty()).collect();
        let theirs: Vec<&str> = theirs.lines().filter(|line| !line.is_empty()).collect();
        let shared = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
        let first_own_line = |lines: &[&str]| match lines.get(shared) {
            Some(&line) => line.to_owned(),
            None if lines.is_empty() => "no such file".into(),
            None => "the end of the file".into(),
        };
        let section = ours[..shared].iter().rfind(|line| line.starts_with('['));
        LobbyMismatch {
            layer,
            section: section.map(|&header| header.to_owned()),
            ours: first_own_line(&ours),
            theirs: first_own_line(&theirs),
        }
    }

    /// A line for the user.
    pub fn text(&self, our_game: &Game) -> String {
        let place = match &self.section {
            Some(section) => format!("in or after {section}, "),
            None => String::new(),
        };
        let file = our_game.name(self.layer);
        format!("{file}: {place}we have {} where they have {}", self.ours, self.theirs)
    }
}
