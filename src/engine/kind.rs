//! The kinds of section in a rules file.

use strum::{EnumCount, EnumIter, EnumString, IntoEnumIterator};

/// In the order that a modder looks for them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, EnumIter, EnumString,
)]
#[strum(ascii_case_insensitive)]
pub enum Kind {
    General,
    Ai,
    Iq,
    CombatDamage,
    AudioVisual,
    CrateRules,
    SpecialWeapons,
    JumpjetControls,
    MultiplayerDefaults,
    Powerups,
    Levitation,
    Maximums,
    Infantry,
    Vehicle,
    Aircraft,
    Building,
    Weapon,
    Warhead,
    Projectile,
    SuperWeapon,
    Country,
    Side,
    Difficulty,
    Tiberium,
    Land,
    Mission,
    Terrain,
    Smudge,
    Overlay,
    Particle,
    ParticleSystem,
    VoxelAnim,
    Animation,
    Theater,
}

/// What becomes of a section's values when the next game is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    Rebuilt,
    Persistent,
    /// The manual says that it persists; the source that was read rebuilds it.
    MayPersist,
    /// Read before any scenario, so the same in all of them.
    Startup,
}

impl Kind {
    pub const UNITS: [Kind; 3] = [Kind::Infantry, Kind::Vehicle, Kind::Aircraft];
    pub const TECHNOS: [Kind; 4] = [Kind::Infantry, Kind::Vehicle, Kind::Aircraft, Kind::Building];

    /// The one table of what resets and what persists, since engine revisions differ in it.
    pub fn lifetime(self) -> Lifetime {
        match self {
            Kind::Theater | Kind::Maximums => Lifetime::Startup,
            Kind::Side | Kind::Tiberium => Lifetime::MayPersist,
            _ if self.fixed_sections().is_empty() => Lifetime::Rebuilt,
            _ => Lifetime::Persistent,
        }
    }

    /// The section whose values list the types of this kind.
    pub fn registry(self) -> Option<&'static str> {
        Some(match self {
            Kind::Infantry => "InfantryTypes",
            Kind::Vehicle => "VehicleTypes",
            Kind::Aircraft => "AircraftTypes",
            Kind::Building => "BuildingTypes",
            Kind::Weapon => "Weapons",
            Kind::Warhead => "Warheads",
            Kind::SuperWeapon => "SuperWeaponTypes",
            Kind::Country => "Houses",
            Kind::Tiberium => "Tiberiums",
            Kind::Terrain => "TerrainTypes",
            Kind::Smudge => "SmudgeTypes",
            Kind::Overlay => "OverlayTypes",
            Kind::Particle => "Particles",
            Kind::ParticleSystem => "ParticleSystems",
            Kind::VoxelAnim => "VoxelAnims",
            Kind::Animation => "Animations",
            Kind::Theater => "Theaters",
            _ => return None,
        })
    }

    pub fn of_registry(section: &str) -> Option<Kind> {
        Kind::iter().find(|kind| kind.registry() == Some(section))
    }

    /// The kind of a registry whose values are IDs and whose keys mean nothing.
    pub fn of_id_list(section: &str) -> Option<Kind> {
        Kind::of_registry(section).filter(|&kind| kind != Kind::Tiberium)
    }

    /// The sections of this kind that exist without being registered.
    #[rustfmt::skip]
    pub fn fixed_sections(self) -> &'static [&'static str] {
        match self {
            Kind::General => &["General"],
            Kind::Ai => &["AI"],
            Kind::Iq => &["IQ"],
            Kind::CombatDamage => &["CombatDamage"],
            Kind::AudioVisual => &["AudioVisual"],
            Kind::CrateRules => &["CrateRules"],
            Kind::SpecialWeapons => &["SpecialWeapons"],
            Kind::JumpjetControls => &["JumpjetControls"],
            Kind::MultiplayerDefaults => &["MultiplayerDefaults"],
            Kind::Powerups => &["Powerups"],
            Kind::Levitation => &["LEVITATION"],
            Kind::Maximums => &["Maximums"],
            Kind::Difficulty => &["Easy", "Normal", "Difficult"],
            Kind::Land => &[
                "Clear", "Road", "Water", "Rock", "Wall", "Tiberium", "Beach", "Rough", "Ice", "Railroad", "Tunnel",
                "Weeds",
            ],
            Kind::Mission => &[
                "Sleep", "Attack", "Move", "QMove", "Retreat", "Guard", "Sticky", "Enter", "Capture", "Harvest",
                "Area Guard", "Return", "Stop", "Ambush", "Hunt", "Unload", "Sabotage", "Construction", "Selling",
                "Repair", "Rescue", "Missile", "Harmless", "Open", "Patrol",
            ],
            _ => &[],
        }
    }

    /// Singular for a sentence, plural for a heading.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Kind::Infantry => ("infantry type", "Infantry"),
            Kind::Vehicle => ("vehicle", "Vehicles"),
            Kind::Aircraft => ("aircraft", "Aircraft"),
            Kind::Building => ("building", "Buildings"),
            Kind::Weapon => ("weapon", "Weapons"),
            Kind::Warhead => ("warhead", "Warheads"),
            Kind::Projectile => ("projectile", "Projectiles"),
            Kind::SuperWeapon => ("superweapon", "Superweapons"),
            Kind::Country => ("country", "Countries"),
            Kind::Side => ("side", "Sides"),
            Kind::Difficulty => ("difficulty", "Difficulties"),
            Kind::Tiberium => ("Tiberium", "Tiberiums"),
            Kind::Land => ("land type", "Land types"),
            Kind::Mission => ("mission", "Missions"),
            Kind::Terrain => ("terrain object", "Terrain"),
            Kind::Smudge => ("smudge", "Smudges"),
            Kind::Overlay => ("overlay", "Overlays"),
            Kind::Particle => ("particle", "Particles"),
            Kind::ParticleSystem => ("particle system", "Particle systems"),
            Kind::VoxelAnim => ("voxel animation", "Voxel animations"),
            Kind::Animation => ("animation", "Animations"),
            Kind::Theater => ("theater", "Theaters"),
            _ => ("global section", "Global sections"),
        }
    }

    /// The kinds whose positions either mean nothing or can be kept right.
    pub fn can_be_cloned(self) -> bool {
        Kind::TECHNOS.contains(&self)
            || matches!(self, Kind::Weapon | Kind::Warhead | Kind::SuperWeapon)
    }

    /// The kinds that are named only where we can follow. An animation, say, is defined by the art.
    pub fn can_be_renamed(self) -> bool {
        let is_listed_or_named = self.registry().is_some() || self == Kind::Projectile;
        is_listed_or_named && !matches!(self, Kind::Animation | Kind::Theater | Kind::Tiberium)
    }

    pub fn noun(self) -> &'static str {
        self.names().0
    }

    pub fn heading(self) -> &'static str {
        self.names().1
    }
}

/// Whether a map's section describes the map itself rather than rules or AI.
#[rustfmt::skip]
pub fn is_map_data(section: &str) -> bool {
    matches!(
        section,
        "Basic" | "Map" | "Header" | "Preview" | "PreviewPack" | "IsoMapPack" | "IsoMapPack2" | "IsoMapPack3"
            | "IsoMapPack4" | "IsoMapPack5" | "OverlayPack" | "OverlayDataPack" | "Terrain" | "Smudge" | "Units"
            | "Infantry" | "Aircraft" | "Structures" | "Waypoints" | "CellTags" | "Tags" | "Triggers" | "Events"
            | "Actions" | "Tubes" | "Lighting" | "SpecialFlags" | "VariableNames" | "Briefing" | "Ranking"
            | "RandomMap" | "Tutorial" | "Digest" | "INISystem"
    )
}
