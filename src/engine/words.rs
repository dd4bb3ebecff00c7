//! The keywords that some keys take.

use super::{ARMORS, Kind};

#[derive(Debug, PartialEq)]
pub struct Words {
    pub choices: &'static [&'static str],
    /// Other spellings, each with the choice that it stands for.
    aliases: &'static [(&'static str, &'static str)],
    /// What any other word becomes. `None` keeps the earlier value.
    pub unknown: Option<&'static str>,
}

impl Words {
    pub fn find(&self, text: &str) -> Option<&'static str> {
        let spellings =
            self.choices.iter().map(|&word| (word, word)).chain(self.aliases.iter().copied());
        spellings
            .filter(|(spelling, _)| spelling.eq_ignore_ascii_case(text))
            .map(|(_, word)| word)
            .next()
    }

    #[rustfmt::skip]
    pub(super) fn named(name: &str) -> Option<Words> {
        let none = Some("none");
        let (choices, unknown): (&'static [&'static str], _) = match name {
            "Armor" => (&ARMORS, none),
            "Land" => (Kind::Land.fixed_sections(), none),
            "Pip" => (&["empty", "green", "yellow", "white", "red", "blue"], Some("green")),
            "PipScale" => (&["none", "Ammo", "Tiberium", "Passengers", "Power", "Charge"], none),
            "RTTI" => (&["none", "InfantryType", "UnitType", "AircraftType", "BuildingType"], none),
            "SpeedType" => (&["Foot", "Track", "Wheel", "Hover", "Winged", "Float", "Amphibious", "Creep"], none),
            "Category" => (&[
                "Soldier", "Civilian", "VIP", "Recon", "AFV", "IFV", "LRFS", "Support", "Transport", "AirPower",
                "AirLift",
            ], none),
            "MovementZone" => (&[
                "Normal", "Crusher", "Destroyer", "AmphibiousDestroyer", "AmphibiousCrusher", "Amphibious",
                "Subterannean", "Infantry", "InfantryDestroyer", "Fly",
            ], none),
            "SuperWeapon" => (&[
                "MultiMissile", "EMPulse", "Firestorm", "IonCannon", "HunterSeeker", "ChemMissile", "DropPod",
            ], None),
            "Crate" => (&[
                "Money", "Unit", "HealBase", "Cloak", "Explosion", "Napalm", "Squad", "Darkness", "Reveal", "Armor",
                "Speed", "Firepower", "ICBM", "Invulnerability", "Veteran", "IonStorm", "Gas", "Tiberium", "Pod",
            ], Some("Money")),
            "Ability" => (&[
                "FASTER", "STRONGER", "FIREPOWER", "SCATTER", "ROF", "SIGHT", "CLOAK", "TIBERIUM_PROOF", "VEIN_PROOF",
                "SELF_HEAL", "EXPLODES", "RADAR_INVISIBLE", "SENSORS", "FEARLESS", "C4", "TIBERIUM_HEAL", "GUARD_AREA",
                "CRUSHER",
            ], None),
            _ => return None,
        };
        let aliases: &[_] = match name {
            "RTTI" => &[
                ("Infantry", "InfantryType"), ("Unit", "UnitType"), ("Aircraft", "AircraftType"),
                ("Building", "BuildingType"),
            ],
            "Category" => &[
                ("VIP/Agent", "VIP"), ("Recon Vehicle", "Recon"), ("Armored Fighting Vehicle", "AFV"),
                ("Infantry Fighting Vehicle", "IFV"), ("Indirect Fire Support", "LRFS"),
                ("Misc. Support Vehicle", "Support"), ("Transport Vehicle", "Transport"),
                ("Air Combat Support", "AirPower"), ("Air Transport", "AirLift"),
            ],
            _ => &[],
        };
        Some(Words { choices, aliases, unknown })
    }
}
