//! Several layers: a [`LayerSet`] picks them by what they are, a [`LayerList`] names each one.

use smallvec::SmallVec;
use strum::VariantArray;

use super::layer_id::{Home, LayerId, LayerKind, LayerSpec};
use crate::engine::MediaKind;
use crate::model::references::Content;

/// A choice among whichever layers a game has, such as "the rules as far as this layer".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerSet {
    /// One bit for each [`LayerKind`].
    kinds: u32,
    /// Which of the lobby's files, if their kind is among those.
    lobby: LobbyFileSet,
}

/// Some of the lobby's files, by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LobbyFileSet([u64; 4]);

impl LobbyFileSet {
    /// None of them.
    pub const NONE: LobbyFileSet = LobbyFileSet([0; 4]);
    /// As many as a lobby can have.
    pub const ALL: LobbyFileSet = LobbyFileSet([u64::MAX; 4]);

    /// Adds a file.
    pub fn insert(&mut self, number: u8) {
        self.0[usize::from(number / 64)] |= 1 << (number % 64);
    }

    /// Takes a file out.
    pub fn remove(&mut self, number: u8) {
        self.0[usize::from(number / 64)] &= !(1 << (number % 64));
    }

    /// Whether it has a file.
    #[inline]
    pub fn contains(&self, number: u8) -> bool {
        self.0[usize::from(number / 64)] & (1 << (number % 64)) != 0
    }
}

impl FromIterator<u8> for LobbyFileSet {
    fn from_iter<T: IntoIterator<Item = u8>>(numbers: T) -> Self {
        let mut set = LobbyFileSet::NONE;
        for number in numbers {
            set.insert(number);
        }
        set
    }
}

/// The set of the layers whose description passes a test. It is a macro with a `while`, since
/// constants can use neither closures nor `for`.
macro_rules! layers_where {
    (|$spec:ident| $test:expr) => {{
        let mut kinds = 0;
        let mut position = 0;
        while position < LayerKind::VARIANTS.len() {
            let kind = LayerKind::VARIANTS[position];
            let $spec: LayerSpec = kind.spec();
            if $test {
                kinds |= bit(kind);
            }
            position += 1;
        }
        LayerSet { kinds, lobby: LobbyFileSet::ALL }
    }};
}

const fn bit(kind: LayerKind) -> u32 {
    1 << kind as u32
}

/// The bits of all kinds that are read before this one.
const fn bits_below(kind: LayerKind) -> u32 {
    bit(kind) - 1
}

impl LayerSet {
    /// Every layer.
    pub const ALL: LayerSet = LayerSet { kinds: u32::MAX, lobby: LobbyFileSet::ALL };
    /// Those from which the engine reads rules.
    pub const RULES: LayerSet = layers_where!(|spec| spec.content.has_rules());
    /// Those from which it reads the computer player's data.
    pub const AI: LayerSet = layers_where!(|spec| spec.content.has_ai());
    /// Those from which it reads either.
    pub const RULES_AND_AI: LayerSet =
        layers_where!(|spec| spec.content.has_rules() || spec.content.has_ai());
    /// Those from which it reads art.
    pub const ART: LayerSet = layers_where!(|spec| spec.content.has_art());
    /// Those that list sounds.
    pub const SOUNDS: LayerSet = layers_where!(|spec| matches!(spec.content, Content::Sounds));
    /// Those that list music.
    pub const MUSIC: LayerSet = layers_where!(|spec| matches!(spec.content, Content::Music));
    /// Those that list sounds, music or movies.
    pub const MEDIA: LayerSet = layers_where!(|spec| spec.content.media().is_some());
    /// All that loading the rules depends on.
    pub const RULES_AND_MEDIA: LayerSet =
        layers_where!(|spec| spec.content.has_rules() || spec.content.media().is_some());
    /// Those whose keys we know.
    pub const RULES_AI_AND_ART: LayerSet =
        layers_where!(|spec| !matches!(spec.content, Content::Sounds | Content::Music));
    /// The open map, and the INI file that goes with it.
    pub const MAP: LayerSet = layers_where!(|spec| matches!(spec.home, Home::Map));
    /// The files that the client can merge into the map.
    pub const LOBBY: LayerSet = layers_where!(|spec| matches!(spec.home, Home::Lobby));
    /// Those that the engine reads by itself.
    pub const WITHOUT_LOBBY: LayerSet = layers_where!(|spec| !matches!(spec.home, Home::Lobby));
    /// Those that the engine gets with the map.
    pub const MAP_AND_LOBBY: LayerSet = layers_where!(|spec| !matches!(spec.home, Home::Game));
    /// Those that stay when another map is opened.
    pub const WITHOUT_MAP: LayerSet = layers_where!(|spec| !matches!(spec.home, Home::Map));
    /// Those that every game has, whichever map is open.
    pub const GLOBAL: LayerSet = layers_where!(|spec| matches!(spec.home, Home::Game));
    /// The rules that every game reads.
    pub const UNCONDITIONAL: LayerSet = layers_where!(|spec| {
        spec.content.has_rules()
            && matches!(spec.home, Home::Game)
            && spec.only_in.is_none()
            && !spec.needs_firestorm
    });

    /// The layers whose description passes a test.
    pub(in crate::model) fn matching(test: impl Fn(&LayerSpec) -> bool) -> LayerSet {
        layers_where!(|spec| test(&spec))
    }

    /// Those that list one kind of media.
    pub fn listing(kind: MediaKind) -> LayerSet {
        LayerSet::matching(|spec| spec.content.media() == Some(kind))
    }

    /// The same, but of the lobby's files only these.
    pub(super) fn with_lobby(self, lobby: LobbyFileSet) -> LayerSet {
        LayerSet { lobby, ..self }
    }

    /// The layers that the engine has read before it comes to this one.
    pub fn before(layer: LayerId) -> LayerSet {
        LayerSet { kinds: bits_below(layer.pass().into()), lobby: LobbyFileSet::ALL }
    }

    /// The layers that the engine has read once it is done with this one. It reads the map and all
    /// that is merged into it at once.
    pub fn through(layer: LayerId) -> LayerSet {
        let last = if layer.pass() == LayerId::Map { LayerKind::Lobby } else { layer.into() };
        LayerSet { kinds: bits_below(last) | bit(last), lobby: LobbyFileSet::ALL }
    }

    /// Whether it picks a layer.
    #[inline]
    pub fn contains(&self, layer: LayerId) -> bool {
        if let LayerId::Lobby(number) = layer
            && !self.lobby.contains(number)
        {
            return false;
        }
        self.kinds & bit(layer.into()) != 0
    }
}

/// The layers that are in both sets.
impl std::ops::BitAnd for LayerSet {
    type Output = LayerSet;

    fn bitand(self, other: LayerSet) -> LayerSet {
        let words = std::array::from_fn(|word| self.lobby.0[word] & other.lobby.0[word]);
        LayerSet { kinds: self.kinds & other.kinds, lobby: LobbyFileSet(words) }
    }
}

/// Particular layers, each once and in the order of reading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LayerList(SmallVec<[LayerId; 4]>);

impl LayerList {
    /// Adds a layer in its place, unless it is there.
    pub fn insert(&mut self, layer: LayerId) {
        if let Err(position) = self.0.binary_search(&layer) {
            self.0.insert(position, layer);
        }
    }

    /// Whether it has a layer.
    pub fn contains(&self, layer: LayerId) -> bool {
        self.0.binary_search(&layer).is_ok()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many it has.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The one that is read first.
    pub fn first(&self) -> Option<LayerId> {
        self.0.first().copied()
    }

    /// In the order of reading.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = LayerId> + Clone {
        self.0.iter().copied()
    }

    /// Whether `set` picks any of them.
    pub fn has_any_of(&self, set: LayerSet) -> bool {
        self.iter().any(|layer| set.contains(layer))
    }
}

impl FromIterator<LayerId> for LayerList {
    fn from_iter<T: IntoIterator<Item = LayerId>>(layers: T) -> Self {
        let mut list = LayerList::default();
        for layer in layers {
            list.insert(layer);
        }
        list
    }
}
