//! A column: a key, a key that is reached through links, or a figure that is worked out.

use std::collections::VecDeque;

use crate::engine::{ARMORS, Engine, Key, KeyHome, Kind, ValueType, keys, suggestion};
use crate::insight::balance::{Circumstances, Profile, WeaponSlot};
use crate::model::analysis::Analysis;
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules, Setting};

/// Between a link and the key that is reached through it.
const LINK_MARK: char = '.';

/// What is worked out for a unit or a building. An armor is a position in [`ARMORS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// Of the better ordinary weapon against an armor.
    DamagePerSecond(usize),
    /// Of all that an aircraft carries, against an armor.
    DamagePerSortie(usize),
    /// For its first owner, at full power with one factory.
    BuildSeconds,
    /// By the price that its first owner pays.
    StrengthPerCredit,
}

impl Figure {
    fn all(kind: Kind) -> Vec<Figure> {
        let mut all = Vec::new();
        if Kind::TECHNOS.contains(&kind) {
            all.extend([Figure::BuildSeconds, Figure::StrengthPerCredit]);
            all.extend((0..ARMORS.len()).map(Figure::DamagePerSecond));
        }
        if kind == Kind::Aircraft {
            all.extend((0..ARMORS.len()).map(Figure::DamagePerSortie));
        }
        all
    }

    fn name(self) -> String {
        match self {
            Figure::DamagePerSecond(armor) => format!("DPS.{}", ARMORS[armor]),
            Figure::DamagePerSortie(armor) => format!("Sortie.{}", ARMORS[armor]),
            Figure::BuildSeconds => "BuildSeconds".into(),
            Figure::StrengthPerCredit => "StrengthPerCredit".into(),
        }
    }

    fn text(self, analysis: &Analysis, unit: &Object) -> Option<String> {
        let profile =
            Profile::of(analysis.rules(), analysis.scenario.mode, unit, Circumstances::default());
        let text = match self {
            Figure::DamagePerSecond(armor) => format!("{:.1}", profile.damage_per_second(armor)?),
            Figure::DamagePerSortie(armor) => {
                profile.attack(WeaponSlot::Primary)?.per_sortie()?[armor].to_string()
            }
            Figure::BuildSeconds => format!("{:.1}", profile.build_seconds),
            Figure::StrengthPerCredit if profile.price <= 0 => return None,
            Figure::StrengthPerCredit => {
                format!(
                    "{:.2}",
                    f64::from(unit.int(keys::techno::STRENGTH)) / f64::from(profile.price)
                )
            }
        };
        Some(text)
    }
}

/// One column of a table of one kind of type.
#[derive(Clone, Debug, PartialEq)]
pub enum TableColumn {
    /// A key of the type, or of what its links lead to.
    Key {
        /// The keys to follow first.
        links: Vec<&'static Key>,
        /// The one to show.
        key: &'static Key,
    },
    /// It cannot be edited.
    Figure(Figure),
}

/// One type's value in one column.
pub struct Cell<'a> {
    /// In INI spelling. It is empty where a link leads nowhere, or a default is not known.
    pub text: String,
    /// The type and the key that an edit goes to.
    pub target: Option<(&'a Object, &'static Key)>,
    /// The file that wins it. `None` for a default and a figure.
    pub layer: Option<LayerId>,
}

/// The keys of the rules come before those of the art.
fn keys_of(engine: &'static Engine, kind: Kind) -> impl Iterator<Item = &'static Key> {
    engine.keys_of(kind).chain(engine.art_keys().iter().filter(move |key| key.applies_to(kind)))
}

fn linked_kind(key: &Key) -> Option<Kind> {
    if let ValueType::Ref(kind) = key.value_type { Some(kind) } else { None }
}

/// A weapon that does not steer gets its speed from its range.
fn value_text(rules: &Rules, object: &Object, key: &'static Key) -> Option<String> {
    if object.kind == Kind::Weapon
        && key.is(keys::weapon::SPEED)
        && let Some(speed) = rules.ballistic_speed(object)
    {
        return Some(speed.to_string());
    }
    rules.spelled(object, key)
}

impl TableColumn {
    /// By a name in any letter case, such as `Cost`, `Primary.Damage` or `DPS.heavy`. The error is
    /// a sentence for the user.
    pub fn called(
        engine: &'static Engine,
        mut kind: Kind,
        name: &str,
    ) -> Result<TableColumn, String> {
        if let Some(figure) =
            Figure::all(kind).into_iter().find(|figure| figure.name().eq_ignore_ascii_case(name))
        {
            return Ok(TableColumn::Figure(figure));
        }
        let mut path = Vec::<&'static Key>::new();
        for part in name.split(LINK_MARK).map(str::trim) {
            if let Some(link) = path.last() {
                kind = linked_kind(link)
                    .ok_or_else(|| format!("{} leads to no other type.", link.name))?;
            }
            let exact = engine.key(kind, part);
            let Some(key) = exact
                .or_else(|| keys_of(engine, kind).find(|key| key.name.eq_ignore_ascii_case(part)))
            else {
                let question = suggestion(part, keys_of(engine, kind).map(|key| key.name));
                return Err(format!("No {} has a key \"{part}\".{question}", kind.noun()));
            };
            path.push(key);
        }
        let key = path.pop().ok_or("A column needs a name.")?;
        Ok(TableColumn::Key { links: path, key })
    }

    /// Those that a table begins with.
    pub fn usual(engine: &'static Engine, kind: Kind) -> Vec<TableColumn> {
        let names = match kind {
            Kind::Infantry | Kind::Vehicle => {
                "Cost Strength Armor Speed TechLevel Primary.Damage Primary.ROF Primary.Range DPS.none DPS.heavy BuildSeconds"
            }
            Kind::Aircraft => {
                "Cost Strength Armor Speed TechLevel Ammo Primary.Damage Sortie.none Sortie.heavy BuildSeconds"
            }
            Kind::Building => {
                "Cost Strength Armor Power TechLevel Prerequisite Primary.Damage DPS.heavy BuildSeconds"
            }
            Kind::Weapon => "Damage ROF Range Burst Warhead Warhead.Verses Projectile",
            Kind::Warhead => "Verses Spread ProneDamage Wall Wood",
            Kind::Projectile => "AA AG ROT Arcing Inviso",
            Kind::SuperWeapon => "Type RechargeTime IsPowered",
            Kind::Country => "Side Firepower Armor ROF Cost BuildTime",
            _ => {
                return engine
                    .keys_of(kind)
                    .take(6)
                    .map(|key| TableColumn::Key { links: Vec::new(), key })
                    .collect();
            }
        };
        names.split(' ').filter_map(|name| TableColumn::called(engine, kind, name).ok()).collect()
    }

    /// The figures, the type's own keys, and those of its weapons and their parts.
    pub fn available(engine: &'static Engine, kind: Kind) -> Vec<TableColumn> {
        let mut all: Vec<TableColumn> =
            Figure::all(kind).into_iter().map(TableColumn::Figure).collect();
        let mut pending = VecDeque::from([(Vec::new(), kind)]);
        while let Some((links, kind)) = pending.pop_front() {
            for key in keys_of(engine, kind) {
                // A projectile's own weapons would lead on for ever.
                if let Some(part @ (Kind::Weapon | Kind::Warhead | Kind::Projectile)) =
                    linked_kind(key)
                    && kind != Kind::Projectile
                {
                    pending.push_back(([&links[..], &[key]].concat(), part));
                }
                let is_hidden = key.home() == KeyHome::Art
                    && (!links.is_empty() || engine.key(kind, key.name).is_some());
                if !is_hidden {
                    all.push(TableColumn::Key { links: links.clone(), key });
                }
            }
        }
        all
    }

    /// As [`Self::called`] takes it.
    pub fn name(&self) -> String {
        match self {
            TableColumn::Figure(figure) => figure.name(),
            TableColumn::Key { links, key } => {
                let names: Vec<&str> = links.iter().chain([key]).map(|key| key.name).collect();
                names.join(&LINK_MARK.to_string())
            }
        }
    }

    /// The key that it shows, unless it is a figure.
    pub fn key(&self) -> Option<&'static Key> {
        if let TableColumn::Key { key, .. } = self { Some(key) } else { None }
    }

    /// What it means, in our words.
    pub fn help(&self) -> &'static str {
        match self {
            TableColumn::Key { key, .. } => key.help.unwrap_or_default(),
            TableColumn::Figure(Figure::DamagePerSecond(_)) => {
                "Damage per second against this armor, with its better weapon. Empty if a weapon cannot be rated."
            }
            TableColumn::Figure(Figure::DamagePerSortie(_)) => {
                "The damage of all its ammunition against this armor."
            }
            TableColumn::Figure(Figure::BuildSeconds) => {
                "Its build time, at full power with one factory."
            }
            TableColumn::Figure(Figure::StrengthPerCredit) => "Its Strength divided by its price.",
        }
    }

    /// Whether a change to it is written into the rules.
    pub fn is_editable(&self) -> bool {
        self.key().is_some_and(|key| key.home() == KeyHome::Rules)
    }

    /// For a type of the column's kind.
    pub fn cell<'a>(&self, analysis: &'a Analysis, row: &'a Object) -> Cell<'a> {
        let rules = analysis.rules();
        let plain = |text: Option<String>| Cell {
            text: text.unwrap_or_default(),
            target: None,
            layer: None,
        };
        let (links, key) = match self {
            TableColumn::Figure(figure) => return plain(figure.text(analysis, row)),
            TableColumn::Key { links, key } => (links, *key),
        };
        let mut object = row;
        for link in links {
            match object.setting(link).and_then(|setting| rules.targets(setting).next()) {
                Some(next) => object = next,
                None => return plain(None),
            }
        }
        Cell {
            text: value_text(rules, object, key).unwrap_or_default(),
            target: if self.is_editable() { Some((object, key)) } else { None },
            layer: object.setting(key).map(Setting::layer),
        }
    }
}

#[test]
fn every_usual_column_exists() {
    let counts = [
        Kind::Vehicle,
        Kind::Aircraft,
        Kind::Building,
        Kind::Weapon,
        Kind::Warhead,
        Kind::Projectile,
        Kind::SuperWeapon,
        Kind::Country,
    ]
    .map(|kind| TableColumn::usual(Engine::standard(), kind).len());
    assert_eq!(counts, [11, 10, 9, 7, 5, 5, 3, 6]);
}
