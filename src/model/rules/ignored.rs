//! Why a line changes nothing.

use std::sync::Arc;

use crate::engine::Kind;
use crate::format::ini::LineNumber;
use crate::model::game::Skipped;

/// Why a line changes nothing. It prints as a phrase that can follow a colon.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its words")]
pub enum Ignored {
    #[error("{0}")]
    Layer(Skipped),
    #[error("a line without a value is skipped, so it clears nothing")]
    EmptyValue,
    #[error("line {0} of this file sets the key again")]
    Repeated(LineNumber),
    #[error("section names are case-sensitive, and the game looks for [{0}]")]
    SectionCase(Arc<str>),
    #[error("keys are case-sensitive, and the game looks for {0}")]
    KeyCase(&'static str),
    #[error("the game reads no such key in this section")]
    UnknownKey,
    #[error("nothing registers or names this section in this scenario")]
    Unregistered,
    #[error("the type does not exist yet when this file's sections of its kind are read")]
    TooEarly,
    #[error("this file does not list the ID in its own [{0}]")]
    NotListedHere(&'static str),
    #[error("the game cannot read this value, and keeps the earlier one")]
    Unreadable,
    #[error("this value means \"leave as it is\"")]
    MeansKeep,
    #[error("only the base rules file can set this")]
    BaseRulesOnly,
    #[error("theaters are read once at startup, from the base and expansion rules only")]
    TheatersAtStartup,
    #[error("the lobby takes its starting values from the base and multiplayer rules only")]
    LobbyDefault,
    #[error("players pick their country from the base rules file alone")]
    NotPickable,
    #[error("it is read only while Webby is on")]
    NeedsWebby,
    #[error("it is read only from a file that also has [General]")]
    NeedsGeneral,
    #[error("the first definition of a colour stays")]
    ColorDefined,
    #[error("[Sides] decides this country's side")]
    SidesDecide,
    #[error("animations take their settings from the art file")]
    ArtOnly,
    #[error("the game reads this key from the art")]
    ArtKey,
    #[error("nothing reads this section of the art in this scenario")]
    UnusedArt,
    #[error("there is no such sound, so the game keeps the earlier one")]
    NoSuchSound,
    #[error("only a map's own enable list is read")]
    MapOnly,
    #[error("the game has room for only {0} Tiberiums")]
    NoRoomForTiberium(usize),
    #[error("[Sides] has no such side")]
    NoSuchSide,
    #[error("the line is looked up under the first spelling of its ID, cut to 24 characters")]
    AiTriggerKey,
    #[error("the game reads no {0} from this file")]
    WrongStack(&'static str),
}

impl Ignored {
    /// Why an object of this kind skips a section that a layer has for it.
    pub fn unread_section(kind: Kind) -> Ignored {
        match kind {
            Kind::Theater => Ignored::TheatersAtStartup,
            Kind::Maximums => Ignored::BaseRulesOnly,
            Kind::Levitation => Ignored::NeedsGeneral,
            Kind::Animation => Ignored::ArtOnly,
            _ => Ignored::TooEarly,
        }
    }
}
