//! The keywords that some keys take.

use super::{ARMORS, Kind};

/// The keywords of one key, which are read in any letter case.
#[derive(Debug, PartialEq)]
pub struct Words {
    /// In our spelling.
    pub choices: &'static [&'static str],
    aliases: &'static [Alias],
    /// What any other word becomes. `None` keeps the earlier value.
    pub unknown: Option<&'static str>,
}

/// Another spelling of a choice.
#[derive(Debug, PartialEq)]
struct Alias {
    spelling: &'static str,
    choice: &'static str,
}

impl Words {
    /// The choice that a text stands for.
    pub fn find(&self, text: &str) -> Option<&'static str> {
        if let Some(choice) = self.choices.iter().find(|word| word.eq_ignore_ascii_case(text)) {
            return Some(choice);
        }
        let alias = self.aliases.iter().find(|alias| alias.spelling.eq_ignore_ascii_case(text))?;
        Some(alias.choice)
    }

    fn or_else(unknown: &'static str, choices: &'static [&'static str]) -> Words {
        Words { choices, aliases: &[], unknown: Some(unknown) }
    }

    fn or_earlier_value(choices: &'static [&'static str]) -> Words {
        Words { choices, aliases: &[], unknown: None }
    }

    /// The words that the key table calls by this name.
    pub(super) fn from_table(name: &str) -> Words {
        match name {
            "Armor" => Words::or_else("none", &ARMORS),
            "Land" => Words::or_else("none", Kind::Land.fixed_sections()),
            "Foundation" => Words::or_else("1x1", FOUNDATIONS),
            "Pip" => Words::or_else("green", PIPS),
            "PipScale" => Words::or_else("none", PIP_SCALES),
            "RTTI" => Words { aliases: FACTORY_ALIASES, ..Words::or_else("none", FACTORIES) },
            "SpeedType" => Words::or_else("none", SPEED_TYPES),
            "Category" => Words { aliases: CATEGORY_ALIASES, ..Words::or_else("none", CATEGORIES) },
            "MovementZone" => Words::or_else("none", MOVEMENT_ZONES),
            "SuperWeapon" => Words::or_earlier_value(SUPERWEAPONS),
            "Crate" => Words::or_else("Money", CRATES),
            "Ability" => Words::or_earlier_value(ABILITIES),
            _ => panic!("the key table names the unknown words {name}"),
        }
    }
}

#[rustfmt::skip]
const FOUNDATIONS: &[&str] = &[
    "0x0", "1x1", "1x2", "1x3", "1x4", "1x5", "2x1", "2x2", "2x3", "2x5", "2x6", "3x1", "3x2",
    "3x3", "3x3Refinery", "3x4", "3x5", "4x2", "4x3", "4x4", "5x3", "6x4",
];
const PIPS: &[&str] = &["empty", "green", "yellow", "white", "red", "blue"];

const PIP_SCALES: &[&str] = &["none", "Ammo", "Tiberium", "Passengers", "Power", "Charge"];

const FACTORIES: &[&str] = &["none", "InfantryType", "UnitType", "AircraftType", "BuildingType"];

const FACTORY_ALIASES: &[Alias] = &[
    Alias { spelling: "Infantry", choice: "InfantryType" },
    Alias { spelling: "Unit", choice: "UnitType" },
    Alias { spelling: "Aircraft", choice: "AircraftType" },
    Alias { spelling: "Building", choice: "BuildingType" },
];

const SPEED_TYPES: &[&str] =
    &["Foot", "Track", "Wheel", "Hover", "Winged", "Float", "Amphibious", "Creep"];

#[rustfmt::skip]
const CATEGORIES: &[&str] = &[
    "Soldier", "Civilian", "VIP", "Recon", "AFV", "IFV", "LRFS", "Support", "Transport", "AirPower",
    "AirLift",
];

const CATEGORY_ALIASES: &[Alias] = &[
    Alias { spelling: "VIP/Agent", choice: "VIP" },
    Alias { spelling: "Recon Vehicle", choice: "Recon" },
    Alias { spelling: "Armored Fighting Vehicle", choice: "AFV" },
    Alias { spelling: "Infantry Fighting Vehicle", choice: "IFV" },
    Alias { spelling: "Indirect Fire Support", choice: "LRFS" },
    Alias { spelling: "Misc. Support Vehicle", choice: "Support" },
    Alias { spelling: "Transport Vehicle", choice: "Transport" },
    Alias { spelling: "Air Combat Support", choice: "AirPower" },
    Alias { spelling: "Air Transport", choice: "AirLift" },
];

#[rustfmt::skip]
const MOVEMENT_ZONES: &[&str] = &[
    "Normal", "Crusher", "Destroyer", "AmphibiousDestroyer", "AmphibiousCrusher", "Amphibious",
    "Subterannean", "Infantry", "InfantryDestroyer", "Fly",
];

const SUPERWEAPONS: &[&str] = &[
    "MultiMissile",
    "EMPulse",
    "Firestorm",
    "IonCannon",
    "HunterSeeker",
    "ChemMissile",
    "DropPod",
];

#[rustfmt::skip]
const CRATES: &[&str] = &[
    "Money", "Unit", "HealBase", "Cloak", "Explosion", "Napalm", "Squad", "Darkness", "Reveal",
    "Armor", "Speed", "Firepower", "ICBM", "Invulnerability", "Veteran", "IonStorm", "Gas",
    "Tiberium", "Pod",
];

#[rustfmt::skip]
const ABILITIES: &[&str] = &[
    "FASTER", "STRONGER", "FIREPOWER", "SCATTER", "ROF", "SIGHT", "CLOAK", "TIBERIUM_PROOF",
    "VEIN_PROOF", "SELF_HEAL", "EXPLODES", "RADAR_INVISIBLE", "SENSORS", "FEARLESS", "C4",
    "TIBERIUM_HEAL", "GUARD_AREA", "CRUSHER",
];
