//! The crashes and hangs that the engine's manual documents, as data. `model::crashes` looks for them.
//!
//! A row reads: *an object of these kinds, which something can use, passes all of these tests, and
//! the mod has one of these needs*. To add one, put a row into the fitting table and a case into
//! `tests/all/crashes`.

mod art;
mod globals;
mod maps;
mod particles;
mod units;
mod weapons;

use std::ops::RangeInclusive;

use super::{Kind, KnownKey, Releases, TypedKey, holds};

/// Every row of every release.
pub fn all() -> impl Iterator<Item = &'static Crash> {
    let tables = [
        weapons::CRASHES,
        units::CRASHES,
        particles::CRASHES,
        art::CRASHES,
        globals::CRASHES,
        maps::CRASHES,
    ];
    tables.into_iter().flatten()
}

/// One way in which a mod's files bring the game down.
pub struct Crash {
    /// The code of its check. Of the rows that share one, a type gets only the first that fits,
    /// and a global section only the first for each key.
    pub code: &'static str,
    /// The mistake in a few words, which is the same for all rows of a code.
    pub title: &'static str,
    /// The releases that have it.
    pub releases: Releases,
    /// Whether it is sure to happen.
    pub certainty: Certainty,
    /// What is at fault.
    pub subject: Subject,
    /// All have to pass. The first one's key is the one to blame.
    pub when: &'static [Test],
    /// Any one of these makes the game run into it.
    pub needs: &'static [Need],
    /// What is wrong, to follow the subject's name: "has no Warhead".
    pub fault: &'static str,
    /// A sentence on what the game does.
    pub effect: &'static str,
    /// The value that is evidently right for the key to blame.
    pub remedy: Remedy,
}

/// What most rows have. Each row gives its own code, subject and words.
const CERTAIN: Crash = Crash {
    code: "",
    title: "",
    releases: Releases::ALL,
    certainty: Certainty::Certain,
    subject: Subject::Objects(&[]),
    when: &[],
    needs: &[Need::Nothing],
    fault: "",
    effect: "",
    remedy: Remedy::Unknown,
};

const POSSIBLE: Crash = Crash { certainty: Certainty::Possible, ..CERTAIN };

/// Whether a [`Crash`] is an error or a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It happens whenever the game gets to that point.
    Certain,
    /// It depends on chance, on memory, or on something that the files do not tell.
    Possible,
}

/// Where a [`Crash`] is looked for.
#[derive(Clone, Copy)]
pub enum Subject {
    /// In each type or global section of these kinds.
    Objects(&'static [Kind]),
    /// In the rules as a whole.
    Rules,
    /// In the open map's own rows, by a rule of its own.
    Map(MapFault),
    /// In the names of the art's `[Movies]`.
    LongMovieName,
}

/// A fault in the rows of a map. The row of the table says what each means.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is described by its row")]
pub enum MapFault {
    PlayerNotInMission,
    BaseNodeMissing,
    TooManyDropships,
    HomeCellOutOfRange,
    ActionCountTooHigh,
    ActionCutShort,
    ActionPositionOutOfRange,
    MeteorShowerSize,
}

/// What a fix can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    /// Only the modder knows.
    Unknown,
    /// The key's default.
    Default,
    /// This text.
    Value(&'static str),
}

/// Something that is true or false of one object.
pub enum Test {
    /// The flag is on.
    On(TypedKey<holds::Flag>),
    /// The flag is off.
    Off(TypedKey<holds::Flag>),
    /// The number is in this range.
    Within(TypedKey<holds::Int>, RangeInclusive<i32>),
    /// The number is above the first and below the second.
    Between(TypedKey<holds::Float>, f64, f64),
    /// The key names nothing, or is an empty list or text.
    Unset(KnownKey),
    /// The list has fewer entries than this.
    FewerThan(KnownKey, usize),
    /// The text or keyword is one of these, in any letter case.
    OneOf(KnownKey, &'static [&'static str]),
    /// A type that the key names passes all of these tests.
    Names(KnownKey, &'static [Test]),
    /// The global section of this kind passes all of these tests.
    Global(Kind, &'static [Test]),
    /// It has this ID.
    Id(&'static str),
    /// No section was read for it, so it has nothing but defaults.
    Blank,
    /// The rules have no type of this kind with this ID.
    NoType(Kind, &'static str),
    /// The art file is there, so that what it lacks is known.
    HasArtFile,
    /// The test fails.
    Not(&'static Test),
    /// Any of the tests passes.
    Any(&'static [Test]),
    /// A relation between several values, with the key to blame.
    Formula(KnownKey, Formula),
}

impl Test {
    /// The object's own key that it is about.
    pub fn key(&self) -> Option<KnownKey> {
        match self {
            Test::On(key) | Test::Off(key) => Some(key.untyped),
            Test::Within(key, _) => Some(key.untyped),
            Test::Between(key, ..) => Some(key.untyped),
            Test::Unset(key)
            | Test::FewerThan(key, _)
            | Test::OneOf(key, _)
            | Test::Names(key, _)
            | Test::Formula(key, _) => Some(*key),
            Test::Not(test) => test.key(),
            Test::Global(..)
            | Test::Id(_)
            | Test::Blank
            | Test::HasArtFile
            | Test::NoType(..)
            | Test::Any(_) => None,
        }
    }
}

/// The tests that are no comparison of one key with a constant.
#[derive(Clone, Copy, Debug)]
pub enum Formula {
    /// `[General] RepairStep` is more than the type's `Strength`.
    WeakerThanRepairStep,
    /// The two radii of a spotlight are under 10 apart.
    SpotlightRadiiClose,
    /// `Locomotor` is a well-formed class ID that the engine lacks.
    UnknownLocomotor,
    /// There are more `DebrisTypes` than `DebrisMaximums`.
    FewerMaximumsThanDebris,
    /// A maximum that goes with a debris type is -1.
    DebrisMaximumMinusOne,
    /// `NaturalParticleLocation` is not 0,0,0.
    HasPlumeOffset,
    /// The building that a plug names is the wall tower, which ignores `Upgrades`.
    PlugsIntoWallTower,
    /// It is the `Elite` weapon of some unit, and the ordinary weapon of none.
    OnlyForElites,
    /// Some building plugs into it.
    TakesPlugs,
    /// The superweapon at this position lacks a `WeaponType`, or does not exist.
    NoWeaponAt(usize),
    /// A playable country builds walls, and may own none of the listed gates.
    NoOwnableGate,
    /// `MaxZVel` is below `MinZVel` by under 2.
    ZVelocitiesCross,
    /// `MaxAngularVelocity` is below `MinAngularVelocity` by under two radians.
    SpinsCross,
    /// `SpawnCutoff` lets a smoke system go on after its first frame.
    OutlivesFirstFrame,
    /// The key's low byte is 0.
    ByteIsZero,
    /// The type that the key names is one of the last three of its list.
    AmongLastThree,
    /// The key's low byte is 0 or 255.
    ByteIsZeroOrMinusOne,
    /// The key's low byte is 255.
    ByteIsMinusOne,
    /// `StartStateAI` is below `EndStateAI`.
    HasStatesToGo,
    /// A particle along the chain from `HoldsWhat` has a successor, and a `Radius` under 8.
    NarrowParticleWithSuccessor,
    /// The chain from `HoldsWhat` comes back to a particle in it.
    SuccessorsLoop,
    /// A successor along the chain from `HoldsWhat` is a flame that does damage.
    HarmfulFlameAsSuccessor,
    /// The text is no registered animation's ID.
    NamesNoAnimation,
    /// It is the first of its list.
    IsFirst,
}

/// What a mod has to have for the game to run into a [`Crash`].
pub enum Need {
    /// Any game gets there.
    Nothing,
    /// A game outside the campaign.
    Skirmish,
    /// A type that something can use.
    Type {
        /// Its kinds.
        kinds: &'static [Kind],
        /// All have to pass.
        when: &'static [Test],
        /// To follow its name: "burrows".
        does: &'static str,
    },
    /// A script with a line of this mission.
    Mission(i32),
    /// A team with `Droppod=yes`.
    DropPodTeam,
    /// An action of this number in the open map.
    MapAction(i32),
    /// A flag of the open map's `[Basic]` that is on.
    MapFlag(&'static str),
}

/// The class IDs of the ways in which a unit can move.
pub mod locomotors {
    /// Over land and water.
    pub const HOVER: &str = "{4A582742-9839-11D1-B709-00A024DDAFD1}";
    /// Under the ground.
    pub const TUNNEL: &str = "{4A582743-9839-11D1-B709-00A024DDAFD1}";
    /// Adrift in the air.
    pub const LEVITATE: &str = "{3DC0B295-6546-11D3-80B0-00902792494C}";
    /// Drive, hover, tunnel, walk, drop pod, fly, teleport, mech, jumpjet and levitate.
    pub const ALL: [&str; 10] = [
        "{4A582741-9839-11D1-B709-00A024DDAFD1}",
        HOVER,
        TUNNEL,
        "{4A582744-9839-11D1-B709-00A024DDAFD1}",
        "{4A582745-9839-11D1-B709-00A024DDAFD1}",
        "{4A582746-9839-11D1-B709-00A024DDAFD1}",
        "{4A582747-9839-11D1-B709-00A024DDAFD1}",
        "{55D141B8-DB94-11D1-AC98-006008055BB5}",
        "{92612C46-F71F-11D1-AC9F-006008055BB5}",
        LEVITATE,
    ];
}

/// A test that a time in minutes comes to no whole frame.
const fn under_a_frame(key: TypedKey<holds::Float>) -> Test {
    Test::Between(key, -1.0 / super::FRAMES_PER_MINUTE, 1.0 / super::FRAMES_PER_MINUTE)
}

/// A test that a reference, a list or a text is empty.
const fn unset<T: Copy>(key: TypedKey<T>) -> Test {
    Test::Unset(key.untyped)
}
