//! The parts that a file can play, and the one description of each.

use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumIter, IntoEnumIterator, VariantArray};

use super::Mode;
use crate::model::references::Content;

/// A file's place in the order of reading. Both the rules and the AI are read in this order.
///
/// The names are stored in recovered edits and in the list of versions, so they cannot change.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumDiscriminants,
    EnumIter,
    Serialize,
    Deserialize,
)]
#[strum_discriminants(name(LayerKind), vis(pub(super)), derive(VariantArray))]
pub enum LayerId {
    /// The base rules.
    Rules,
    /// The base rules' translation.
    Language,
    /// The expansion's rules.
    Firestorm,
    /// The expansion's translation, which is read with or without it.
    LanguageFs,
    /// The rules of every game but the campaign.
    Multiplayer,
    /// The same for the expansion.
    MultiplayerFs,
    /// The computer player's data.
    Ai,
    /// The expansion's additions to that.
    AiFs,
    /// The map or mission that is played.
    Map,
    /// One of the files that the CnCNet client can merge into the map, in the order of their numbers.
    #[strum(disabled)]
    Lobby(u8),
    /// The INI file named after a campaign map.
    MapIni,
    /// Pictures and animations.
    Art,
    /// The expansion's additions to those.
    ArtFs,
    /// The list of sounds.
    Sound,
    /// The expansion's additions to that, which are read with or without it.
    SoundFs,
    /// The list of music tracks.
    Theme,
    /// The expansion's additions to that, which are read with or without it.
    ThemeFs,
}

/// How the engine treats a layer. Its colour is in `gui::theme`, and what becomes of a game that
/// lacks it in `insight::check::files`; the compiler asks for both.
pub struct LayerSpec {
    /// The file's name, unless the game is told another.
    pub usual_name: &'static str,
    /// What the window calls it where there is little room.
    pub tag: &'static str,
    /// Its key in the `[Files]` of OPENTS.INI and the `[Layers]` of rulestack.ini.
    pub config_key: Option<&'static str>,
    /// What the engine reads it for.
    pub content: Content,
    /// What brings it into a game.
    pub home: Home,
    /// The only mode that reads it, if not both do.
    pub only_in: Option<Mode>,
    /// Whether it is read only with the expansion on.
    pub needs_firestorm: bool,
    /// Whether the game reads the file only once, when it starts.
    pub needs_restart: bool,
    /// Whether the game takes theaters from it, which it does before any scenario.
    pub defines_theaters: bool,
    /// Whether a lobby compares it between the players.
    pub in_checksum: InChecksum,
    /// Whether the lobby's controls start from its `[MultiplayerDefaults]`.
    pub sets_lobby_defaults: bool,
    /// Whether the game refuses to start unless its `[Digest]` is right.
    pub is_signed: bool,
    /// The layer that takes a value which this one needs to be different with Firestorm on.
    pub firestorm_counterpart: Option<LayerId>,
}

/// When a layer counts toward the checksum of its stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InChecksum {
    /// Players may have different files.
    Never,
    /// A missing file counts as an empty one.
    Always,
    /// A missing file adds nothing.
    IfItExists,
    /// A file without keys adds nothing.
    IfItHasSections,
}

/// What brings a layer into a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// Every game has a place for it, whether or not the file exists.
    Game,
    /// It comes and goes with the open map.
    Map,
    /// The client's lobby has it, and merges it into whichever map is played, if it is chosen.
    Lobby,
}

impl LayerSpec {
    /// A list of sounds or music, which every game reads when it starts.
    const fn of_media(
        usual_name: &'static str,
        tag: &'static str,
        config_key: &'static str,
        content: Content,
    ) -> LayerSpec {
        LayerSpec {
            usual_name,
            tag,
            config_key: Some(config_key),
            content,
            home: Home::Game,
            only_in: None,
            needs_firestorm: false,
            needs_restart: true,
            defines_theaters: false,
            in_checksum: InChecksum::Never,
            sets_lobby_defaults: false,
            is_signed: false,
            firestorm_counterpart: None,
        }
    }
}

impl LayerKind {
    #[expect(clippy::too_many_lines, reason = "it is a table")]
    pub(super) const fn spec(self) -> LayerSpec {
        match self {
            LayerKind::Rules => LayerSpec {
                usual_name: "RULES.INI",
                tag: "RULES",
                config_key: Some("Rules"),
                content: Content::Rules,
                home: Home::Game,
                only_in: None,
                needs_firestorm: false,
                needs_restart: true,
                defines_theaters: true,
                in_checksum: InChecksum::Always,
                sets_lobby_defaults: true,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::Language => LayerSpec {
                usual_name: "LANGRULE.INI",
                tag: "LANG",
                config_key: Some("LanguageRules"),
                content: Content::Rules,
                home: Home::Game,
                only_in: None,
                needs_firestorm: false,
                needs_restart: false,
                defines_theaters: false,
                in_checksum: InChecksum::Never,
                sets_lobby_defaults: false,
                is_signed: true,
                firestorm_counterpart: None,
            },
            LayerKind::Firestorm => LayerSpec {
                usual_name: "FIRESTRM.INI",
                tag: "FS",
                config_key: Some("RulesExpansion"),
                content: Content::Rules,
                home: Home::Game,
                only_in: None,
                needs_firestorm: true,
                needs_restart: true,
                defines_theaters: true,
                in_checksum: InChecksum::Always,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::LanguageFs => LayerSpec {
                usual_name: "LANGFS.INI",
                tag: "LANGFS",
                config_key: Some("LanguageRulesExpansion"),
                content: Content::Rules,
                home: Home::Game,
                only_in: None,
                needs_firestorm: false,
                needs_restart: false,
                defines_theaters: false,
                in_checksum: InChecksum::Never,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::Multiplayer => LayerSpec {
                usual_name: "MPLAYER.INI",
                tag: "MP",
                config_key: Some("MultiplayerRules"),
                content: Content::Rules,
                home: Home::Game,
                only_in: Some(Mode::Skirmish),
                needs_firestorm: false,
                needs_restart: true,
                defines_theaters: false,
                in_checksum: InChecksum::IfItHasSections,
                sets_lobby_defaults: true,
                is_signed: false,
                firestorm_counterpart: Some(LayerId::MultiplayerFs),
            },
            LayerKind::MultiplayerFs => LayerSpec {
                usual_name: "MPLAYERFS.INI",
                tag: "MPFS",
                config_key: Some("MultiplayerRulesExpansion"),
                content: Content::Rules,
                home: Home::Game,
                only_in: Some(Mode::Skirmish),
                needs_firestorm: true,
                needs_restart: true,
                defines_theaters: false,
                in_checksum: InChecksum::IfItHasSections,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::Ai => LayerSpec {
                usual_name: "AI.INI",
                tag: "AI",
                config_key: Some("AI"),
                content: Content::Ai,
                home: Home::Game,
                only_in: None,
                needs_firestorm: false,
                needs_restart: true,
                defines_theaters: false,
                in_checksum: InChecksum::Always,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::AiFs => LayerSpec {
                usual_name: "AIFS.INI",
                tag: "AIFS",
                config_key: Some("AIExpansion"),
                content: Content::Ai,
                home: Home::Game,
                only_in: None,
                needs_firestorm: true,
                needs_restart: true,
                defines_theaters: false,
                in_checksum: InChecksum::Always,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::Map => LayerSpec {
                usual_name: "scenario.map",
                tag: "MAP",
                config_key: None,
                content: Content::Map,
                home: Home::Map,
                only_in: None,
                needs_firestorm: false,
                needs_restart: false,
                defines_theaters: false,
                in_checksum: InChecksum::Never,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::MapIni => LayerSpec {
                usual_name: "scenario.INI",
                tag: "MAP INI",
                config_key: None,
                content: Content::Rules,
                home: Home::Map,
                only_in: Some(Mode::Campaign),
                needs_firestorm: false,
                needs_restart: false,
                defines_theaters: false,
                in_checksum: InChecksum::Never,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::Lobby => LayerSpec {
                usual_name: "option.ini",
                tag: "LOBBY",
                config_key: None,
                content: Content::Map,
                home: Home::Lobby,
                only_in: None,
                needs_firestorm: false,
                needs_restart: false,
                defines_theaters: false,
                in_checksum: InChecksum::Never,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::Sound => LayerSpec::of_media("SOUND.INI", "SOUND", "Sound", Content::Sounds),
            LayerKind::SoundFs => {
                LayerSpec::of_media("SOUND01.INI", "SOUND01", "SoundExpansion", Content::Sounds)
            }
            LayerKind::Theme => LayerSpec::of_media("THEME.INI", "THEME", "Theme", Content::Music),
            LayerKind::ThemeFs => {
                LayerSpec::of_media("THEME01.INI", "THEME01", "ThemeExpansion", Content::Music)
            }
            LayerKind::Art => LayerSpec {
                usual_name: "ART.INI",
                tag: "ART",
                config_key: Some("Art"),
                content: Content::Art,
                home: Home::Game,
                only_in: None,
                needs_firestorm: false,
                needs_restart: false,
                defines_theaters: false,
                in_checksum: InChecksum::Always,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
            LayerKind::ArtFs => LayerSpec {
                usual_name: "ARTFS.INI",
                tag: "ARTFS",
                config_key: Some("ArtExpansion"),
                content: Content::Art,
                home: Home::Game,
                only_in: None,
                needs_firestorm: true,
                needs_restart: false,
                defines_theaters: false,
                in_checksum: InChecksum::IfItExists,
                sets_lobby_defaults: false,
                is_signed: false,
                firestorm_counterpart: None,
            },
        }
    }
}

impl LayerId {
    /// Its description.
    #[inline]
    pub fn spec(self) -> LayerSpec {
        LayerKind::from(self).spec()
    }

    /// The layers that the engine has a name for: all but the lobby's.
    pub fn built_in() -> impl DoubleEndedIterator<Item = LayerId> + Clone {
        LayerId::iter()
    }

    /// The layers that every game has, whichever map is open.
    pub fn global() -> impl DoubleEndedIterator<Item = LayerId> + Clone {
        LayerId::iter().filter(|id| id.spec().home == Home::Game)
    }

    /// "RULES.INI"
    pub fn usual_name(self) -> &'static str {
        self.spec().usual_name
    }

    /// "MPFS"
    pub fn tag(self) -> &'static str {
        self.spec().tag
    }

    /// Whether it is the open map, or the INI file that goes with it.
    pub fn is_map(self) -> bool {
        self.spec().home == Home::Map
    }

    /// Whether it is one of the files that the client can merge into the map.
    pub fn is_lobby(self) -> bool {
        self.spec().home == Home::Lobby
    }

    /// Whether the engine gets it with the map, so that it can have the map's own sections.
    pub fn is_map_or_lobby(self) -> bool {
        self.spec().home != Home::Game
    }

    /// The layer as which the engine reads it. To the engine, the lobby's files are part of the map.
    pub fn pass(self) -> LayerId {
        if self.is_lobby() { LayerId::Map } else { self }
    }
}
