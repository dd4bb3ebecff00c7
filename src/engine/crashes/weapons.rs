//! Crashes of weapons, projectiles, warheads and superweapons.

use super::Test::{Any, Blank, Names, Not, Off, On, OneOf, Within};
use super::{CERTAIN, Crash, Formula, POSSIBLE, Subject, Test, unset};
use crate::engine::Kind;
use crate::engine::keys::{building, projectile, super_weapon, techno, warhead, weapon};

const ONLY_FOR_ELITES: Test = Test::Formula(weapon::ROF.untyped, Formula::OnlyForElites);

pub(super) static CRASHES: &[Crash] = &[
    Crash {
        code: "weapon-incomplete",
        title: "An incomplete weapon",
        subject: Subject::Objects(&[Kind::Weapon]),
        when: &[Blank],
        fault: "is blank, since the game reads no section for it",
        effect: "Such a weapon has no Projectile, no Warhead and an ROF of 0, and each of those \
                 crashes the game.",
        ..CERTAIN
    },
    Crash {
        code: "weapon-incomplete",
        title: "An incomplete weapon",
        subject: Subject::Objects(&[Kind::Weapon]),
        when: &[unset(weapon::PROJECTILE)],
        fault: "has no Projectile",
        effect: "The game crashes when it is aimed or fired.",
        ..CERTAIN
    },
    Crash {
        code: "weapon-incomplete",
        title: "An incomplete weapon",
        subject: Subject::Objects(&[Kind::Weapon]),
        when: &[unset(weapon::WARHEAD)],
        fault: "has no Warhead",
        effect: "The game crashes when its shot lands.",
        ..CERTAIN
    },
    Crash {
        code: "weapon-incomplete",
        title: "An incomplete weapon",
        subject: Subject::Objects(&[Kind::Weapon]),
        when: &[Within(weapon::ROF, 0..=0), Not(&ONLY_FOR_ELITES)],
        fault: "has an ROF of 0",
        effect: "The game divides by zero when it rates the weapon as a threat.",
        ..CERTAIN
    },
    Crash {
        code: "weapon-incomplete",
        title: "An incomplete weapon",
        subject: Subject::Objects(&[Kind::Weapon]),
        when: &[Within(weapon::ROF, 0..=0), ONLY_FOR_ELITES],
        fault: "has an ROF of 0",
        effect: "If a unit that has become elite is rated as a threat, the game divides by zero.",
        ..POSSIBLE
    },
    Crash {
        code: "particle-weapon-without-system",
        title: "A particle weapon without particles",
        subject: Subject::Objects(&[Kind::Weapon]),
        when: &[
            unset(weapon::ATTACHED_PARTICLE_SYSTEM),
            Any(&[
                On(weapon::USE_FIRE_PARTICLES),
                On(weapon::USE_SPARK_PARTICLES),
                On(weapon::IS_RAILGUN),
            ]),
        ],
        fault: "shoots particles but has no AttachedParticleSystem",
        effect: "The game crashes at its first shot.",
        ..CERTAIN
    },
    Crash {
        code: "healing-weapon-with-explosion",
        title: "A healing weapon with an explosion",
        subject: Subject::Objects(&[Kind::Weapon]),
        when: &[
            Within(weapon::DAMAGE, i32::MIN..=-25),
            Names(
                weapon::WARHEAD.untyped,
                &[Not(&unset(warhead::ANIM_LIST)), Off(warhead::EM_EFFECT)],
            ),
        ],
        fault: "heals 25 or more through a warhead with an AnimList",
        effect: "The game picks an animation from before the start of that list, which usually \
                 crashes it.",
        ..POSSIBLE
    },
    Crash {
        code: "splits-without-airburst",
        title: "A projectile that splits into nothing",
        subject: Subject::Objects(&[Kind::Projectile]),
        when: &[
            unset(projectile::AIRBURST_WEAPON),
            On(projectile::SPLITS),
            Within(projectile::CLUSTER, 1..=i32::MAX),
        ],
        fault: "splits but has no AirburstWeapon",
        effect: "The game crashes when it detonates.",
        ..CERTAIN
    },
    Crash {
        code: "web-warhead-without-particle",
        title: "A web without a particle",
        subject: Subject::Objects(&[Kind::Warhead]),
        when: &[unset(warhead::PARTICLE), On(warhead::WEBBY)],
        fault: "is Webby but has no Particle",
        effect: "The game crashes when a shot with it lands.",
        ..CERTAIN
    },
    Crash {
        code: "web-weapon-without-secondary",
        title: "A web without a second weapon",
        subject: Subject::Objects(&Kind::TECHNOS),
        when: &[
            unset(techno::SECONDARY),
            Names(
                techno::PRIMARY.untyped,
                &[Names(weapon::WARHEAD.untyped, &[On(warhead::WEBBY)])],
            ),
        ],
        fault: "has a web as its Primary and no Secondary",
        effect: "The game can crash when it weighs firing back at a vehicle or a building.",
        ..POSSIBLE
    },
    Crash {
        code: "charging-weapon-without-turret-anim",
        title: "A charging weapon without a turret animation",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            Test::Formula(building::TURRET_ANIM.untyped, Formula::NamesNoAnimation),
            Names(techno::PRIMARY.untyped, &[On(weapon::CHARGES)]),
        ],
        fault: "has a weapon that charges, but no TurretAnim that [Animations] lists",
        effect: "The game crashes when it begins to charge.",
        ..CERTAIN
    },
    Crash {
        code: "missile-without-weapon",
        title: "A missile without a weapon",
        subject: Subject::Objects(&[Kind::SuperWeapon]),
        when: &[
            OneOf(super_weapon::TYPE.untyped, &["MultiMissile"]),
            Test::Formula(super_weapon::TYPE.untyped, Formula::NoWeaponAt(0)),
        ],
        fault: "is a MultiMissile, and the first superweapon of the list has no WeaponType",
        effect: "A silo fires that one's weapon, so the game crashes at the launch.",
        ..CERTAIN
    },
    Crash {
        code: "missile-without-weapon",
        title: "A missile without a weapon",
        subject: Subject::Objects(&[Kind::SuperWeapon]),
        when: &[
            OneOf(super_weapon::TYPE.untyped, &["ChemMissile"]),
            Test::Formula(super_weapon::TYPE.untyped, Formula::NoWeaponAt(5)),
        ],
        fault: "is a ChemMissile, and the sixth superweapon of the list has no WeaponType",
        effect: "A silo fires that one's weapon, so the game crashes at the launch.",
        ..CERTAIN
    },
];
