//! Crashes of units and buildings.

use super::Test::{Any, Names, Not, Off, On, Within};
use super::{CERTAIN, Crash, Formula, Need, POSSIBLE, Remedy, Subject, Test, unset};
use crate::engine::Kind;
use crate::engine::keys::{building, techno, tiberium};

const THROWS_DEBRIS: Test = Within(techno::MAX_DEBRIS, 1..=i32::MAX);

pub(super) static CRASHES: &[Crash] = &[
    Crash {
        code: "walk-rate-zero",
        title: "A WalkRate of zero",
        subject: Subject::Objects(&Kind::UNITS),
        when: &[Within(techno::WALK_RATE, 0..=0)],
        fault: "has a WalkRate of 0",
        effect: "The game divides by zero when it first moves.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "unknown-locomotor",
        title: "A Locomotor that the engine lacks",
        subject: Subject::Objects(&Kind::UNITS),
        when: &[Test::Formula(techno::LOCOMOTOR.untyped, Formula::UnknownLocomotor)],
        fault: "has a Locomotor that the engine lacks",
        effect: "The game crashes when the first one is made.",
        ..CERTAIN
    },
    Crash {
        code: "repair-step-above-strength",
        title: "Less Strength than one repair step",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            Test::Formula(techno::STRENGTH.untyped, Formula::WeakerThanRepairStep),
            Within(techno::STRENGTH, 2..=i32::MAX),
            On(techno::REPAIRABLE),
            Off(building::WALL),
            unset(building::POWERS_UP_BUILDING),
        ],
        fault: "has less Strength than [General] RepairStep",
        effect: "The game divides by zero when it is first repaired.",
        ..CERTAIN
    },
    Crash {
        code: "repair-step-above-strength",
        title: "Less Strength than one repair step",
        subject: Subject::Objects(&[Kind::Vehicle, Kind::Aircraft]),
        when: &[
            Test::Formula(techno::STRENGTH.untyped, Formula::WeakerThanRepairStep),
            Within(techno::STRENGTH, 2..=i32::MAX),
        ],
        needs: &[Need::Type {
            kinds: &[Kind::Building],
            when: &[On(building::UNIT_REPAIR)],
            does: "repairs units",
        }],
        fault: "has less Strength than [General] RepairStep",
        effect: "The game divides by zero when it is first repaired.",
        ..CERTAIN
    },
    Crash {
        code: "debris-without-maximums",
        title: "Debris without its maximums",
        subject: Subject::Objects(&Kind::TECHNOS),
        when: &[unset(techno::DEBRIS_MAXIMUMS), THROWS_DEBRIS, Not(&unset(techno::DEBRIS_TYPES))],
        fault: "has DebrisTypes but no DebrisMaximums",
        effect: "The game crashes when one is destroyed.",
        ..CERTAIN
    },
    Crash {
        code: "debris-without-maximums",
        title: "Debris without its maximums",
        subject: Subject::Objects(&Kind::TECHNOS),
        when: &[
            Test::Formula(techno::DEBRIS_MAXIMUMS.untyped, Formula::FewerMaximumsThanDebris),
            THROWS_DEBRIS,
        ],
        fault: "has fewer DebrisMaximums than DebrisTypes",
        effect: "The game reads past the list when one is destroyed, and can crash.",
        ..POSSIBLE
    },
    Crash {
        code: "debris-maximum-minus-one",
        title: "A debris maximum of -1",
        subject: Subject::Objects(&Kind::TECHNOS),
        when: &[
            Test::Formula(techno::DEBRIS_MAXIMUMS.untyped, Formula::DebrisMaximumMinusOne),
            THROWS_DEBRIS,
        ],
        fault: "has -1 among its DebrisMaximums",
        effect: "The game divides by zero when one is destroyed.",
        ..CERTAIN
    },
    Crash {
        code: "manual-reload-on-non-vehicle",
        title: "ManualReload on what is no vehicle",
        subject: Subject::Objects(&[Kind::Infantry, Kind::Aircraft]),
        when: &[On(techno::MANUAL_RELOAD)],
        fault: "has ManualReload but is no vehicle",
        effect: "The game can crash when it is serviced.",
        remedy: Remedy::Value("no"),
        ..POSSIBLE
    },
    Crash {
        code: "plume-offset-without-system",
        title: "A place for a plume, but no plume",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            unset(techno::NATURAL_PARTICLE_SYSTEM),
            Test::Formula(techno::NATURAL_PARTICLE_LOCATION.untyped, Formula::HasPlumeOffset),
            On(techno::CLOAKABLE),
        ],
        fault: "has a NaturalParticleLocation but no NaturalParticleSystem",
        effect: "The game crashes when it uncloaks.",
        ..CERTAIN
    },
    Crash {
        code: "plume-offset-without-system",
        title: "A place for a plume, but no plume",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            unset(techno::NATURAL_PARTICLE_SYSTEM),
            Test::Formula(techno::NATURAL_PARTICLE_LOCATION.untyped, Formula::HasPlumeOffset),
        ],
        needs: &[Need::Type {
            kinds: &[Kind::Building],
            when: &[On(building::CLOAK_GENERATOR)],
            does: "can cloak it",
        }],
        fault: "has a NaturalParticleLocation but no NaturalParticleSystem",
        effect: "The game crashes when it uncloaks.",
        ..CERTAIN
    },
    Crash {
        code: "plug-host-without-slots",
        title: "A plug for a building without slots",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            Names(
                building::POWERS_UP_BUILDING.untyped,
                &[Within(building::UPGRADES, 0..=0), Within(techno::TECH_LEVEL, 0..=i32::MAX)],
            ),
            Not(&Test::Formula(building::POWERS_UP_BUILDING.untyped, Formula::PlugsIntoWallTower)),
        ],
        fault: "plugs into a building that has no Upgrades",
        effect: "Each plug corrupts that building, which can crash the game.",
        ..POSSIBLE
    },
    Crash {
        code: "more-than-three-upgrades",
        title: "More than three upgrades",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            Within(building::UPGRADES, 4..=i32::MAX),
            Test::Formula(building::UPGRADES.untyped, Formula::TakesPlugs),
        ],
        fault: "has more than three Upgrades",
        effect: "A fourth plug overwrites its superweapon, which can crash the game after a \
                 launch.",
        remedy: Remedy::Value("3"),
        ..POSSIBLE
    },
    Crash {
        code: "multi-slot-plug",
        title: "A plug that fills several slots",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            Within(building::POWERS_UP_TO_LEVEL, 2..=3),
            Off(techno::TURRET),
            Any(&[
                Names(
                    building::POWERS_UP_BUILDING.untyped,
                    &[Within(building::UPGRADES, 2..=i32::MAX)],
                ),
                Test::Formula(building::POWERS_UP_BUILDING.untyped, Formula::PlugsIntoWallTower),
            ]),
        ],
        fault: "fills several slots of its host, of which only the last is recorded",
        effect: "The game can crash when the host's plugs are sold.",
        ..POSSIBLE
    },
    Crash {
        code: "tiberium-without-image",
        title: "A Tiberium without an Image",
        subject: Subject::Objects(&[Kind::Tiberium]),
        when: &[Within(tiberium::IMAGE, -1..=-1)],
        fault: "has no Image",
        effect: "The game crashes when it looks up which Tiberium a cell holds.",
        ..CERTAIN
    },
    Crash {
        code: "fill-silos-with-worthless-tiberium",
        title: "Silos filled with worthless Tiberium",
        subject: Subject::Objects(&[Kind::Tiberium]),
        when: &[
            Within(tiberium::VALUE, 0..=0),
            Test::Formula(tiberium::VALUE.untyped, Formula::IsFirst),
        ],
        needs: &[Need::MapFlag("FillSilos")],
        fault: "is the first Tiberium and is worth nothing",
        effect: "Once a computer house has money and storage, the game never finishes loading.",
        ..CERTAIN
    },
];
