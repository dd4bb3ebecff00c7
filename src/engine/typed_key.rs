//! How our own code names a rules key, so that a slip is an error of the compiler or of one test.

use std::marker::PhantomData;

use super::KeyHome;
use super::Kind;

/// A rules key that our code relies on. The constants are in [`super::keys`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownKey {
    /// As a file spells it.
    pub name: &'static str,
    /// The kinds that it may be asked of.
    pub kinds: &'static [Kind],
    /// Whether it is of the rules or of the art.
    pub home: KeyHome,
}

/// A [`KnownKey`] whose value is one of the types in [`holds`].
#[derive(Clone, Copy, Debug)]
pub struct TypedKey<T> {
    /// The same key without its type, for a list of keys that differ in theirs.
    pub untyped: KnownKey,
    holds: PhantomData<T>,
}

impl<T> TypedKey<T> {
    pub(super) const fn new(
        name: &'static str,
        kinds: &'static [Kind],
        home: KeyHome,
    ) -> TypedKey<T> {
        TypedKey { untyped: KnownKey { name, kinds, home }, holds: PhantomData }
    }

    /// As a file spells it.
    pub const fn name(&self) -> &'static str {
        self.untyped.name
    }
}

impl<T> From<TypedKey<T>> for KnownKey {
    fn from(key: TypedKey<T>) -> KnownKey {
        key.untyped
    }
}

/// What a [`TypedKey`] can hold. Each goes with the method of a rules object that has its name.
pub mod holds {
    /// Declares a marker, and the types in the key table that give such a value.
    macro_rules! marker {
        ($(#[$doc:meta])* $name:ident: $value_types:pat) => {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug)]
            pub struct $name;

            #[cfg(test)]
            impl $name {
                pub(in crate::engine) fn accepts(value_type: &crate::engine::ValueType) -> bool {
                    use crate::engine::ValueType::*;
                    matches!(value_type, $value_types)
                }
            }
        };
    }

    marker!(
        /// Yes or no.
        Flag: Bool
    );
    marker!(
        /// A whole number. A distance is in leptons.
        Int: Int | Cells | Speed
    );
    marker!(
        /// A list of whole numbers.
        Ints: Ints | Triple
    );
    marker!(
        /// A number with a fraction.
        Float: Float
    );
    marker!(
        /// A list of numbers with fractions.
        Floats: Vector | Verses
    );
    marker!(
        /// Any text.
        Text: Text | Name | Sounds
    );
    marker!(
        /// One of a few keywords.
        Word: Word(_)
    );
    marker!(
        /// The ID of one type, or none.
        Reference: Ref(_) | Lookup(_) | ColorScheme
    );
    marker!(
        /// A list of IDs or keywords.
        Names: Refs(_) | Words(_) | Prerequisites | Owners
    );
}
