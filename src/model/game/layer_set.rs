//! Several layers: a [`LayerSet`] picks them by what they are, a [`LayerList`] names each one.

use smallvec::SmallVec;
use strum::VariantArray;

use super::layer_id::{Home, LayerId, LayerKind, LayerSpec};

/// A choice among whichever layers a game has, such as "the rules as far as this layer".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerSet {
    /// One bit for each [`LayerKind`].
    kinds: u32,
    /// Extra layers from this number on are left out.
    extras_end: u32,
}

/// An `extras_end` that leaves none out.
const EVERY_EXTRA: u32 = u32::MAX;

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
        LayerSet { kinds, extras_end: EVERY_EXTRA }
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
    pub const ALL: LayerSet = LayerSet { kinds: u32::MAX, extras_end: EVERY_EXTRA };
    /// Those from which the engine reads rules.
    pub const RULES: LayerSet = layers_where!(|spec| spec.content.has_rules());
    /// Those from which it reads the computer player's data.
    pub const AI: LayerSet = layers_where!(|spec| spec.content.has_ai());
    /// Those from which it reads either: all that the grid shows.
    pub const RULES_AND_AI: LayerSet =
        layers_where!(|spec| spec.content.has_rules() || spec.content.has_ai());
    /// Those from which it reads art.
    pub const ART: LayerSet = layers_where!(|spec| spec.content.has_art());
    /// The open map, and the INI file that goes with it.
    pub const MAP: LayerSet = layers_where!(|spec| matches!(spec.home, Home::Map));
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

    /// The layers that are read before this one.
    pub fn before(layer: LayerId) -> LayerSet {
        let earlier_kinds = bits_below(layer.into());
        match layer {
            LayerId::Extra(number) => LayerSet {
                kinds: earlier_kinds | bit(LayerKind::Extra),
                extras_end: u32::from(number),
            },
            _ => LayerSet { kinds: earlier_kinds, extras_end: EVERY_EXTRA },
        }
    }

    /// This layer and those that are read before it.
    pub fn through(layer: LayerId) -> LayerSet {
        let kinds = bits_below(layer.into()) | bit(layer.into());
        let extras_end = match layer {
            LayerId::Extra(number) => u32::from(number) + 1,
            _ => EVERY_EXTRA,
        };
        LayerSet { kinds, extras_end }
    }

    /// Whether it picks a layer.
    #[inline]
    pub fn contains(self, layer: LayerId) -> bool {
        if let LayerId::Extra(number) = layer
            && u32::from(number) >= self.extras_end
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
        LayerSet {
            kinds: self.kinds & other.kinds,
            extras_end: self.extras_end.min(other.extras_end),
        }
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
