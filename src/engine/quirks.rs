//! Where the engine does more than store what a line says. `model::rules` acts on these tables.

use super::keys::{
    ai, audio_visual, building, country, general, infantry, mission, multiplayer_defaults, object,
    particle, particle_system, projectile, side, super_weapon, techno, theater, vehicle,
    voxel_anim, warhead, weapon,
};
use super::{Kind, KnownKey, Lifetime, Release, Releases, TypedKey, Value, holds};

/// The surprises of one release.
#[derive(Clone, Copy)]
pub struct Quirks {
    /// The releases in which values outlive their game.
    pub leaks: Releases,
    /// What resets between games in those releases, and what persists.
    pub lifetime: fn(Kind) -> Lifetime,
    /// The order of one pass over a rules file.
    pub read_order: ReadOrder,
    /// The words that stand for several buildings in `Prerequisite`.
    pub prerequisite_groups: &'static [PrerequisiteGroup],
    /// Global keys that also set a key of a side.
    pub side_copies: &'static [SideCopy],
    /// Keys that do not carry over from one file to the next, in the order of their resets.
    pub omissions: &'static [Omission],
    /// Keys that take another's value until a file sets them.
    pub followers: &'static [Follower],
    /// Defaults that only some objects of a kind have.
    pub own_defaults: &'static [OwnDefault],
    /// Flags that set another key, whatever its line says.
    pub implications: &'static [Implication],
    /// Keys that are not always read, or not as written.
    pub key_rules: &'static [KeyRule],
}

/// The kinds of one pass, in three stages. The order decides which types exist in time to be read.
#[derive(Clone, Copy)]
pub struct ReadOrder {
    /// After the countries and sides.
    pub registries: &'static [Kind],
    /// Read before any type's section.
    pub early_globals: &'static [Kind],
    /// All that remains.
    pub types_and_late_globals: &'static [Kind],
}

/// A word such as `FACTORY`.
pub struct PrerequisiteGroup {
    /// As we spell it; the engine takes any letter case.
    pub word: &'static str,
    /// The key that lists the buildings which meet it for a human player.
    pub buildings: TypedKey<holds::Names>,
}

/// A global key that also sets a key of the first or the second side.
pub struct SideCopy {
    /// The global key.
    pub from: KnownKey,
    /// The side's position in `[Sides]`.
    pub side: usize,
    /// The side's key.
    pub to: KnownKey,
}

/// What a file does to keys by having their section and leaving them out.
pub enum Omission {
    /// The key goes back to its default.
    Resets(KnownKey),
    /// Every key of the kind goes back to its default.
    ResetsAll(Kind),
    /// The key takes the value of another in the section.
    Copies {
        /// The key that is left out.
        key: KnownKey,
        /// The one whose value it takes.
        from: KnownKey,
    },
    /// The key is cut to a whole number.
    DropsFraction(TypedKey<holds::Float>),
    /// While the key stands at 0, it takes a value from `[General]`.
    FillsZero {
        /// The key that is left out.
        key: TypedKey<holds::Float>,
        /// The key of `[General]`.
        from: TypedKey<holds::Float>,
    },
    /// The key gets this number.
    Becomes(TypedKey<holds::Float>, f64),
    /// A vehicle without a `SpeedType` gets tracks if it crushes, and otherwise wheels.
    PicksSpeedType,
    /// Every crate loses its share and its animation, but keeps its number.
    EmptiesCrates,
    /// `CollateralDamageCoefficient` goes back to what is usual for the type.
    ResetsCollateralDamage {
        /// For infantry that an earlier file made a cyborg.
        cyborg: f64,
        /// For other infantry.
        infantry: f64,
        /// For all other units, and buildings.
        others: f64,
    },
}

impl Omission {
    /// Whether it happens to sections of this kind.
    pub fn applies_to(&self, kind: Kind) -> bool {
        match self {
            Omission::Resets(key) | Omission::Copies { key, .. } => key.kinds.contains(&kind),
            Omission::DropsFraction(key)
            | Omission::Becomes(key, _)
            | Omission::FillsZero { key, .. } => key.untyped.kinds.contains(&kind),
            Omission::ResetsAll(own) => *own == kind,
            Omission::PicksSpeedType => kind == Kind::Vehicle,
            Omission::EmptiesCrates => kind == Kind::Powerups,
            Omission::ResetsCollateralDamage { .. } => Kind::TECHNOS.contains(&kind),
        }
    }
}

/// A key whose default is the value of another in its section.
pub struct Follower {
    /// The key that follows.
    pub key: KnownKey,
    /// The key that it follows, in the kinds that have that.
    pub leader: KnownKey,
}

/// A default that differs from the key table's.
pub struct OwnDefault {
    /// The kind of object that has it.
    pub kind: Kind,
    /// Which objects of that kind.
    pub which: Which,
    /// The key that it is for.
    pub key: KnownKey,
    /// The default.
    pub value: Value,
}

/// Which objects of a kind have an [`OwnDefault`].
pub enum Which {
    /// All of them.
    All,
    /// The one at this position.
    At(usize),
    /// The one with this ID.
    Id(&'static str),
}

/// A flag that is set after a section has been read, if another flag is on.
pub struct Implication {
    /// The flag that decides.
    pub flag: TypedKey<holds::Flag>,
    /// The flag that is overwritten.
    pub key: TypedKey<holds::Flag>,
    /// What it gets.
    pub value: bool,
}

/// A condition or a limit on one key.
pub struct KeyRule {
    /// The key that it is about.
    pub key: KnownKey,
    /// What is special about it.
    pub restriction: Restriction,
}

/// What is special about the key of a [`KeyRule`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Restriction {
    /// It is read from the base rules file alone.
    BaseRulesOnly,
    /// A lobby takes it from the base and the multiplayer rules alone.
    LobbyDefault,
    /// Players pick their country before any later file has been read.
    PickedAtStartup,
    /// `[Sides]` overrules it for the countries that it lists, and it has to name a side there.
    SidesDecide,
    /// It is read only while the warhead is `Webby`.
    NeedsWebby,
    /// A written 0 keeps the earlier value.
    ZeroKeeps,
    /// A written 0 counts as leaving the key out.
    ZeroIsOmitted,
    /// Anything less is read as this.
    AtLeast(i32),
    /// It is brought between these two numbers.
    Between(f64, f64),
    /// Only this many bytes of it are read.
    CutTo(usize),
}

impl Quirks {
    pub(super) const STANDARD: Quirks = Quirks {
        leaks: Releases::until(Release::V0_3_0),
        lifetime,
        read_order: READ_ORDER,
        prerequisite_groups: PREREQUISITE_GROUPS,
        side_copies: SIDE_COPIES,
        omissions: OMISSIONS,
        followers: FOLLOWERS,
        own_defaults: OWN_DEFAULTS,
        implications: IMPLICATIONS,
        key_rules: KEY_RULES,
    };
}

fn lifetime(kind: Kind) -> Lifetime {
    match kind {
        Kind::Theater | Kind::Maximums => Lifetime::Startup,
        Kind::Side | Kind::Tiberium => Lifetime::MayPersist,
        Kind::General
        | Kind::Ai
        | Kind::Iq
        | Kind::CombatDamage
        | Kind::AudioVisual
        | Kind::CrateRules
        | Kind::SpecialWeapons
        | Kind::JumpjetControls
        | Kind::MultiplayerDefaults
        | Kind::Powerups
        | Kind::Levitation
        | Kind::Difficulty
        | Kind::Land
        | Kind::Mission => Lifetime::Persistent,
        Kind::Infantry
        | Kind::Vehicle
        | Kind::Aircraft
        | Kind::Building
        | Kind::Weapon
        | Kind::Warhead
        | Kind::Projectile
        | Kind::SuperWeapon
        | Kind::Country
        | Kind::Terrain
        | Kind::Smudge
        | Kind::Overlay
        | Kind::Particle
        | Kind::ParticleSystem
        | Kind::VoxelAnim
        | Kind::Animation => Lifetime::Rebuilt,
    }
}

#[rustfmt::skip]
const READ_ORDER: ReadOrder = ReadOrder {
    registries: &[
        Kind::Overlay, Kind::Weapon, Kind::SuperWeapon, Kind::Warhead, Kind::Smudge, Kind::Terrain,
        Kind::Building, Kind::Vehicle, Kind::Aircraft, Kind::Infantry, Kind::Animation,
        Kind::VoxelAnim, Kind::Particle, Kind::ParticleSystem, Kind::Tiberium,
    ],
    early_globals: &[
        Kind::JumpjetControls, Kind::MultiplayerDefaults, Kind::Ai, Kind::Powerups, Kind::Land,
        Kind::Iq, Kind::General,
    ],
    types_and_late_globals: &[
        Kind::Country, Kind::Side, Kind::SuperWeapon, Kind::Animation,
        Kind::Building, Kind::Aircraft, Kind::Vehicle,
        Kind::Infantry, Kind::Weapon, Kind::Projectile, Kind::Warhead, Kind::Terrain, Kind::Smudge,
        Kind::Overlay, Kind::Particle, Kind::ParticleSystem, Kind::VoxelAnim, Kind::Tiberium,
        Kind::Mission, Kind::Difficulty, Kind::CrateRules, Kind::CombatDamage, Kind::AudioVisual,
        Kind::SpecialWeapons,
    ],
};

const PREREQUISITE_GROUPS: &[PrerequisiteGroup] = &[
    PrerequisiteGroup { word: "POWER", buildings: general::PREREQUISITE_POWER },
    PrerequisiteGroup { word: "FACTORY", buildings: general::PREREQUISITE_FACTORY },
    PrerequisiteGroup { word: "BARRACKS", buildings: general::PREREQUISITE_BARRACKS },
    PrerequisiteGroup { word: "RADAR", buildings: general::PREREQUISITE_RADAR },
    PrerequisiteGroup { word: "TECH", buildings: general::PREREQUISITE_TECH },
    PrerequisiteGroup { word: "GDIFACTORY", buildings: general::PREREQUISITE_GDI_FACTORY },
    PrerequisiteGroup { word: "NODFACTORY", buildings: general::PREREQUISITE_NOD_FACTORY },
];

const fn to_first_side<A: Copy, B: Copy>(from: TypedKey<A>, to: TypedKey<B>) -> SideCopy {
    SideCopy { from: from.untyped, side: 0, to: to.untyped }
}

const fn to_second_side<A: Copy, B: Copy>(from: TypedKey<A>, to: TypedKey<B>) -> SideCopy {
    SideCopy { from: from.untyped, side: 1, to: to.untyped }
}

const SIDE_COPIES: &[SideCopy] = &[
    to_first_side(ai::GDI_WALL_DEFENSE, side::AI_WALL_DEFENSE),
    to_first_side(ai::GDI_WALL_DEFENSE_COEFFICIENT, side::AI_WALL_DEFENSE_COEFFICIENT),
    to_first_side(ai::GDI_BASE_DEFENSE_COEFFICIENT, side::AI_BASE_DEFENSE_COEFFICIENT),
    to_second_side(ai::NOD_BASE_DEFENSE_COEFFICIENT, side::AI_BASE_DEFENSE_COEFFICIENT),
    to_first_side(general::GDI_POWER_PLANT, side::REGULAR_POWER_PLANT),
    to_first_side(general::GDI_POWER_TURBINE, side::POWER_TURBINE),
    to_first_side(general::GDI_HUNTER_SEEKER, side::HUNTER_SEEKER),
    to_first_side(general::WALL_TOWER, side::AI_WALL_TOWERS),
    to_second_side(general::NOD_REGULAR_POWER, side::REGULAR_POWER_PLANT),
    to_second_side(general::NOD_ADVANCED_POWER, side::ADVANCED_POWER_PLANT),
    to_second_side(general::NOD_HUNTER_SEEKER, side::HUNTER_SEEKER),
    to_second_side(general::NOD_AI_BUILDS_WALLS, side::AI_BUILDS_WALLS),
];

const OMISSIONS: &[Omission] = &[
    Omission::Resets(warhead::VERSES.untyped),
    Omission::ResetsAll(Kind::Difficulty),
    Omission::Resets(audio_visual::ICE_CRACK_SOUNDS.untyped),
    Omission::Copies { key: mission::AA_RATE.untyped, from: mission::RATE.untyped },
    Omission::Copies { key: projectile::SPLITS.untyped, from: projectile::AIRBURST.untyped },
    Omission::Resets(projectile::IMAGE.untyped),
    Omission::EmptiesCrates,
    Omission::ResetsCollateralDamage { cyborg: 0.33, infantry: 0.66, others: 1.0 },
    Omission::FillsZero {
        key: techno::MY_EFFECTIVENESS_COEFFICIENT,
        from: general::MY_EFFECTIVENESS_COEFFICIENT_DEFAULT,
    },
    Omission::FillsZero {
        key: techno::TARGET_EFFECTIVENESS_COEFFICIENT,
        from: general::TARGET_EFFECTIVENESS_COEFFICIENT_DEFAULT,
    },
    Omission::FillsZero {
        key: techno::TARGET_SPECIAL_THREAT_COEFFICIENT,
        from: general::TARGET_SPECIAL_THREAT_COEFFICIENT_DEFAULT,
    },
    Omission::FillsZero {
        key: techno::TARGET_STRENGTH_COEFFICIENT,
        from: general::TARGET_STRENGTH_COEFFICIENT_DEFAULT,
    },
    Omission::FillsZero {
        key: techno::TARGET_DISTANCE_COEFFICIENT,
        from: general::TARGET_DISTANCE_COEFFICIENT_DEFAULT,
    },
    Omission::PicksSpeedType,
    Omission::Copies {
        key: building::SORT_CAMEO_AS_BASE_DEFENSE.untyped,
        from: building::IS_BASE_DEFENSE.untyped,
    },
    Omission::Resets(particle::BEHAVES_LIKE.untyped),
    Omission::Resets(particle::COLOR_LIST.untyped),
    Omission::Resets(particle_system::BEHAVES_LIKE.untyped),
    Omission::Resets(particle_system::HOLDS_WHAT.untyped),
    Omission::Becomes(voxel_anim::MIN_ANGULAR_VELOCITY, -1.0),
    Omission::Becomes(voxel_anim::MAX_ANGULAR_VELOCITY, -1.0),
    Omission::DropsFraction(building::LIGHT_INTENSITY),
    Omission::DropsFraction(building::LIGHT_RED_TINT),
    Omission::DropsFraction(building::LIGHT_GREEN_TINT),
    Omission::DropsFraction(building::LIGHT_BLUE_TINT),
    Omission::DropsFraction(audio_visual::EXTRA_UNIT_LIGHT),
    Omission::DropsFraction(audio_visual::EXTRA_INFANTRY_LIGHT),
    Omission::DropsFraction(audio_visual::EXTRA_AIRCRAFT_LIGHT),
    Omission::DropsFraction(general::ION_LIGHTNING_FREQUENCY),
];

const FOLLOWERS: &[Follower] =
    &[Follower { key: techno::IMMUNE_TO_EMP.untyped, leader: vehicle::IS_CORE_DEFENDER.untyped }];

const fn of_projectiles(key: TypedKey<holds::Flag>, value: bool) -> OwnDefault {
    OwnDefault {
        kind: Kind::Projectile,
        which: Which::All,
        key: key.untyped,
        value: Value::Bool(value),
    }
}

const OWN_DEFAULTS: &[OwnDefault] = &[
    of_projectiles(object::SELECTABLE, false),
    of_projectiles(object::LEGAL_TARGET, false),
    of_projectiles(object::INSIGNIFICANT, true),
    of_projectiles(object::IMMUNE, true),
    OwnDefault {
        kind: Kind::Side,
        which: Which::At(0),
        key: side::AI_BASE_DEFENSE_PLACEHOLDERS.untyped,
        value: Value::Int(3),
    },
    OwnDefault {
        kind: Kind::Side,
        which: Which::At(1),
        key: side::AI_BASE_DEFENSES_WITH_WALLS.untyped,
        value: Value::Bool(true),
    },
    OwnDefault {
        kind: Kind::Theater,
        which: Which::Id("SNOW"),
        key: theater::IS_ARCTIC.untyped,
        value: Value::Bool(true),
    },
];

const IMPLICATIONS: &[Implication] = &[
    Implication { flag: infantry::C4, key: infantry::INFILTRATE, value: true },
    Implication { flag: infantry::ENGINEER, key: infantry::INFILTRATE, value: true },
    Implication { flag: vehicle::SMALL_VISCEROID, key: vehicle::NON_VEHICLE, value: true },
    Implication { flag: vehicle::LARGE_VISCEROID, key: vehicle::NON_VEHICLE, value: true },
    Implication { flag: building::INVISIBLE_IN_GAME, key: techno::INVISIBLE, value: true },
    Implication { flag: building::INVISIBLE_IN_GAME, key: techno::RADAR_VISIBLE, value: false },
];

const fn rule<T: Copy>(key: TypedKey<T>, restriction: Restriction) -> KeyRule {
    KeyRule { key: key.untyped, restriction }
}

const KEY_RULES: &[KeyRule] = &[
    rule(building::TO_TILE, Restriction::BaseRulesOnly),
    rule(country::MULTIPLAY, Restriction::PickedAtStartup),
    rule(country::SIDE, Restriction::SidesDecide),
    rule(general::DROP_POD_ANGLE, Restriction::Between(0.393, 1.178)),
    rule(mission::AA_RATE, Restriction::ZeroIsOmitted),
    rule(multiplayer_defaults::BASES, Restriction::LobbyDefault),
    rule(multiplayer_defaults::BRIDGE_DESTRUCTION, Restriction::LobbyDefault),
    rule(multiplayer_defaults::CAPTURE_THE_FLAG, Restriction::LobbyDefault),
    rule(multiplayer_defaults::CRATES, Restriction::LobbyDefault),
    rule(multiplayer_defaults::MONEY, Restriction::LobbyDefault),
    rule(multiplayer_defaults::TECH_LEVEL, Restriction::LobbyDefault),
    rule(multiplayer_defaults::UNIT_COUNT, Restriction::LobbyDefault),
    rule(super_weapon::RECHARGE_TIME, Restriction::ZeroKeeps),
    rule(techno::MAX_PIPS, Restriction::AtLeast(0)),
    rule(voxel_anim::MAX_ANGULAR_VELOCITY, Restriction::ZeroKeeps),
    rule(voxel_anim::MIN_ANGULAR_VELOCITY, Restriction::ZeroKeeps),
    rule(warhead::WEB_DURATION, Restriction::NeedsWebby),
    rule(warhead::WEB_DURATION_VARIATION, Restriction::NeedsWebby),
    rule(warhead::WEB_RADIUS, Restriction::NeedsWebby),
    rule(weapon::ATTACHED_PARTICLE_SYSTEM, Restriction::CutTo(19)),
    rule(weapon::BURST, Restriction::AtLeast(1)),
];
