//! The kinds of section in a rules file.

use enum_map::Enum;
use strum::{EnumIter, EnumString, IntoEnumIterator};

/// The section that gives each side its countries.
pub const SIDES: &str = "Sides";
/// The section that defines the colour schemes.
pub const COLORS: &str = "Colors";

/// What a section of the rules describes, in the order in which a modder looks for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, EnumIter, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Kind {
    /// `[General]`
    General,
    /// `[AI]`
    Ai,
    /// `[IQ]`
    Iq,
    /// `[CombatDamage]`
    CombatDamage,
    /// `[AudioVisual]`
    AudioVisual,
    /// `[CrateRules]`
    CrateRules,
    /// `[SpecialWeapons]`
    SpecialWeapons,
    /// `[JumpjetControls]`
    JumpjetControls,
    /// `[MultiplayerDefaults]`
    MultiplayerDefaults,
    /// `[Powerups]`
    Powerups,
    /// `[LEVITATION]`
    Levitation,
    /// `[Maximums]`
    Maximums,
    /// In `[InfantryTypes]`.
    Infantry,
    /// In `[VehicleTypes]`.
    Vehicle,
    /// In `[AircraftTypes]`.
    Aircraft,
    /// In `[BuildingTypes]`.
    Building,
    /// In `[Weapons]`.
    Weapon,
    /// In `[Warheads]`.
    Warhead,
    /// What a weapon fires. No registry lists them.
    Projectile,
    /// In `[SuperWeaponTypes]`.
    SuperWeapon,
    /// In `[Houses]`.
    Country,
    /// A line of `[Sides]`, with its section.
    Side,
    /// `[Easy]`, `[Normal]` or `[Difficult]`.
    Difficulty,
    /// In `[Tiberiums]`.
    Tiberium,
    /// `[Clear]`, `[Road]` and the other kinds of ground.
    Land,
    /// `[Guard]`, `[Hunt]` and the other orders that a unit can have.
    Mission,
    /// In `[TerrainTypes]`.
    Terrain,
    /// In `[SmudgeTypes]`.
    Smudge,
    /// In `[OverlayTypes]`.
    Overlay,
    /// In `[Particles]`.
    Particle,
    /// In `[ParticleSystems]`.
    ParticleSystem,
    /// In `[VoxelAnims]`.
    VoxelAnim,
    /// In `[Animations]`.
    Animation,
    /// In `[Theaters]`.
    Theater,
}

/// What becomes of a section's values when the next game is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// They start from their defaults again.
    Rebuilt,
    /// They stay until a file sets them, and so can leak.
    Persistent,
    /// The manual says that they persist; the source that was read rebuilds them.
    MayPersist,
    /// They are read before any scenario, so the same in all of them.
    Startup,
}

/// Everything that differs from one kind to another.
struct KindSpec {
    /// For a sentence.
    noun: &'static str,
    heading: &'static str,
    sections: Sections,
    edits: Edits,
}

/// How the sections of a kind come to be read.
enum Sections {
    /// They exist in every game.
    Fixed(&'static [&'static str]),
    /// A registry's values list them, and its keys mean nothing.
    ListedIn(&'static str),
    /// They exist once a line names them.
    Named,
}

/// What can safely be done to a whole section.
#[derive(PartialEq)]
enum Edits {
    /// It is named where we cannot follow, or the engine has its name built in.
    KeysOnly,
    Rename,
    /// Its position either means nothing or can be kept right.
    RenameAndClone,
}

impl KindSpec {
    const fn global(section: &'static [&'static str; 1]) -> KindSpec {
        KindSpec {
            noun: "global section",
            heading: "Global sections",
            sections: Sections::Fixed(section),
            edits: Edits::KeysOnly,
        }
    }
}

#[rustfmt::skip]
const LAND_TYPES: [&str; 12] = [
    "Clear", "Road", "Water", "Rock", "Wall", "Tiberium", "Beach", "Rough", "Ice", "Railroad",
    "Tunnel", "Weeds",
];

#[rustfmt::skip]
const UNIT_MISSIONS: [&str; 25] = [
    "Sleep", "Attack", "Move", "QMove", "Retreat", "Guard", "Sticky", "Enter", "Capture", "Harvest",
    "Area Guard", "Return", "Stop", "Ambush", "Hunt", "Unload", "Sabotage", "Construction",
    "Selling", "Repair", "Rescue", "Missile", "Harmless", "Open", "Patrol",
];

impl Kind {
    /// What can be a member of a task force.
    pub const UNITS: [Kind; 3] = [Kind::Infantry, Kind::Vehicle, Kind::Aircraft];
    /// Units and buildings.
    pub const TECHNOS: [Kind; 4] = [Kind::Infantry, Kind::Vehicle, Kind::Aircraft, Kind::Building];
    /// Whatever has a picture on the map.
    pub const OBJECTS: [Kind; 11] = [
        Kind::Infantry,
        Kind::Vehicle,
        Kind::Aircraft,
        Kind::Building,
        Kind::Projectile,
        Kind::Overlay,
        Kind::Particle,
        Kind::ParticleSystem,
        Kind::Smudge,
        Kind::Terrain,
        Kind::VoxelAnim,
    ];

    #[inline]
    #[expect(clippy::too_many_lines, reason = "it is a table")]
    const fn spec(self) -> KindSpec {
        match self {
            Kind::General => KindSpec::global(&["General"]),
            Kind::Ai => KindSpec::global(&["AI"]),
            Kind::Iq => KindSpec::global(&["IQ"]),
            Kind::CombatDamage => KindSpec::global(&["CombatDamage"]),
            Kind::AudioVisual => KindSpec::global(&["AudioVisual"]),
            Kind::CrateRules => KindSpec::global(&["CrateRules"]),
            Kind::SpecialWeapons => KindSpec::global(&["SpecialWeapons"]),
            Kind::JumpjetControls => KindSpec::global(&["JumpjetControls"]),
            Kind::MultiplayerDefaults => KindSpec::global(&["MultiplayerDefaults"]),
            Kind::Powerups => KindSpec::global(&["Powerups"]),
            Kind::Levitation => KindSpec::global(&["LEVITATION"]),
            Kind::Maximums => KindSpec::global(&["Maximums"]),
            Kind::Infantry => KindSpec {
                noun: "infantry type",
                heading: "Infantry",
                sections: Sections::ListedIn("InfantryTypes"),
                edits: Edits::RenameAndClone,
            },
            Kind::Vehicle => KindSpec {
                noun: "vehicle",
                heading: "Vehicles",
                sections: Sections::ListedIn("VehicleTypes"),
                edits: Edits::RenameAndClone,
            },
            Kind::Aircraft => KindSpec {
                noun: "aircraft",
                heading: "Aircraft",
                sections: Sections::ListedIn("AircraftTypes"),
                edits: Edits::RenameAndClone,
            },
            Kind::Building => KindSpec {
                noun: "building",
                heading: "Buildings",
                sections: Sections::ListedIn("BuildingTypes"),
                edits: Edits::RenameAndClone,
            },
            Kind::Weapon => KindSpec {
                noun: "weapon",
                heading: "Weapons",
                sections: Sections::ListedIn("Weapons"),
                edits: Edits::RenameAndClone,
            },
            Kind::Warhead => KindSpec {
                noun: "warhead",
                heading: "Warheads",
                sections: Sections::ListedIn("Warheads"),
                edits: Edits::RenameAndClone,
            },
            Kind::Projectile => KindSpec {
                noun: "projectile",
                heading: "Projectiles",
                sections: Sections::Named,
                edits: Edits::Rename,
            },
            Kind::SuperWeapon => KindSpec {
                noun: "superweapon",
                heading: "Superweapons",
                sections: Sections::ListedIn("SuperWeaponTypes"),
                edits: Edits::RenameAndClone,
            },
            Kind::Country => KindSpec {
                noun: "country",
                heading: "Countries",
                sections: Sections::ListedIn("Houses"),
                edits: Edits::Rename,
            },
            Kind::Side => KindSpec {
                noun: "side",
                heading: "Sides",
                sections: Sections::Named,
                edits: Edits::KeysOnly,
            },
            Kind::Difficulty => KindSpec {
                noun: "difficulty",
                heading: "Difficulties",
                sections: Sections::Fixed(&["Easy", "Normal", "Difficult"]),
                edits: Edits::KeysOnly,
            },
            Kind::Tiberium => KindSpec {
                noun: "Tiberium",
                heading: "Tiberiums",
                sections: Sections::ListedIn("Tiberiums"),
                edits: Edits::KeysOnly,
            },
            Kind::Land => KindSpec {
                noun: "land type",
                heading: "Land types",
                sections: Sections::Fixed(&LAND_TYPES),
                edits: Edits::KeysOnly,
            },
            Kind::Mission => KindSpec {
                noun: "mission",
                heading: "Missions",
                sections: Sections::Fixed(&UNIT_MISSIONS),
                edits: Edits::KeysOnly,
            },
            Kind::Terrain => KindSpec {
                noun: "terrain object",
                heading: "Terrain",
                sections: Sections::ListedIn("TerrainTypes"),
                edits: Edits::Rename,
            },
            Kind::Smudge => KindSpec {
                noun: "smudge",
                heading: "Smudges",
                sections: Sections::ListedIn("SmudgeTypes"),
                edits: Edits::Rename,
            },
            Kind::Overlay => KindSpec {
                noun: "overlay",
                heading: "Overlays",
                sections: Sections::ListedIn("OverlayTypes"),
                edits: Edits::Rename,
            },
            Kind::Particle => KindSpec {
                noun: "particle",
                heading: "Particles",
                sections: Sections::ListedIn("Particles"),
                edits: Edits::Rename,
            },
            Kind::ParticleSystem => KindSpec {
                noun: "particle system",
                heading: "Particle systems",
                sections: Sections::ListedIn("ParticleSystems"),
                edits: Edits::Rename,
            },
            Kind::VoxelAnim => KindSpec {
                noun: "voxel animation",
                heading: "Voxel animations",
                sections: Sections::ListedIn("VoxelAnims"),
                edits: Edits::Rename,
            },
            Kind::Animation => KindSpec {
                noun: "animation",
                heading: "Animations",
                sections: Sections::ListedIn("Animations"),
                edits: Edits::Rename,
            },
            Kind::Theater => KindSpec {
                noun: "theater",
                heading: "Theaters",
                sections: Sections::ListedIn("Theaters"),
                edits: Edits::KeysOnly,
            },
        }
    }

    /// "vehicle"
    pub fn noun(self) -> &'static str {
        self.spec().noun
    }

    /// "Vehicles"
    pub fn heading(self) -> &'static str {
        self.spec().heading
    }

    /// Whether its types read anything from the art.
    pub fn has_art(self) -> bool {
        self == Kind::Animation || Kind::OBJECTS.contains(&self)
    }

    /// The section whose values list the types of this kind.
    pub const fn registry(self) -> Option<&'static str> {
        match self.spec().sections {
            Sections::ListedIn(registry) => Some(registry),
            Sections::Fixed(_) | Sections::Named => None,
        }
    }

    /// The kind whose types a section lists.
    pub fn of_registry(section: &str) -> Option<Kind> {
        Kind::iter().find(|kind| kind.registry() == Some(section))
    }

    /// The sections of this kind that exist without being registered.
    pub const fn fixed_sections(self) -> &'static [&'static str] {
        match self.spec().sections {
            Sections::Fixed(sections) => sections,
            Sections::ListedIn(_) | Sections::Named => &[],
        }
    }

    /// Whether a copy of such a type can be made that behaves like it.
    pub fn can_be_cloned(self) -> bool {
        self.spec().edits == Edits::RenameAndClone
    }

    /// Whether we can follow every line that names such a type.
    pub fn can_be_renamed(self) -> bool {
        self.spec().edits != Edits::KeysOnly
    }
}

/// Whether a map's section describes the map itself rather than rules or AI.
#[rustfmt::skip]
pub fn is_map_data(section: &str) -> bool {
    matches!(
        section,
        "Basic" | "Map" | "Header" | "Preview" | "PreviewPack" | "IsoMapPack" | "IsoMapPack2"
            | "IsoMapPack3" | "IsoMapPack4" | "IsoMapPack5" | "OverlayPack" | "OverlayDataPack"
            | "Terrain" | "Smudge" | "Units" | "Infantry" | "Aircraft" | "Structures" | "Waypoints"
            | "CellTags" | "Tags" | "Triggers" | "Events" | "Actions" | "Tubes" | "Lighting"
            | "SpecialFlags" | "VariableNames" | "Briefing" | "Ranking" | "RandomMap" | "Tutorial"
            | "Digest" | "INISystem" | "Spawn1" | "Spawn2" | "Spawn3" | "Spawn4" | "Spawn5"
            | "Spawn6" | "Spawn7" | "Spawn8"
            // Only the CnCNet client reads these.
            | "GameModeIncludes" | "ForcedOptions" | "ForcedSpawnIniOptions" | "ReplaceMapUnits"
            | "ReplaceMapInfantry" | "ReplaceMapAircraft" | "ReplaceMapStructures"
            | "ReplaceMapTerrain"
    )
}
