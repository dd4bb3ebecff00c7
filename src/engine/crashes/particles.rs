//! Crashes of particles, their systems, and voxel debris.

use super::Test::{Any, Between, Id, Names, Not, Off, On, OneOf, Within};
use super::{CERTAIN, Crash, Formula, Need, POSSIBLE, Remedy, Subject, Test, locomotors, unset};
use crate::engine::Kind;
use crate::engine::keys::{particle, particle_system, techno, voxel_anim};

const HAS_STATES_TO_GO: Test =
    Test::Formula(particle::END_STATE_AI.untyped, Formula::HasStatesToGo);
const MOVES: Test = Between(particle::VELOCITY, 0.0, f64::INFINITY);

// What the rows of one code have in common.
const PARTICLE_STATE_INTERVAL_ZERO: Crash = Crash {
    code: "particle-state-interval-zero",
    title: "A particle that animates every zero frames",
    subject: Subject::Objects(&[Kind::Particle]),
    ..CERTAIN
};

pub(super) static CRASHES: &[Crash] = &[
    Crash {
        code: "spark-velocity-zero",
        title: "A spark without a velocity",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Names(
                particle_system::HOLDS_WHAT.untyped,
                &[Any(&[
                    Within(particle::X_VELOCITY, 0..=0),
                    Within(particle::Y_VELOCITY, 0..=0),
                    Within(particle::Z_VELOCITY_RANGE, 0..=0),
                ])],
            ),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Spark"]),
        ],
        fault: "holds a spark whose XVelocity, YVelocity or ZVelocityRange is 0",
        effect: "The game divides by zero at its first burst.",
        ..CERTAIN
    },
    Crash {
        code: "spark-cap-under-two",
        title: "Sparks with a cap under two",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Within(particle_system::PARTICLE_CAP, -1..=1),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Spark"]),
        ],
        fault: "has a ParticleCap under 2",
        effect: "The game divides by zero at its first burst.",
        remedy: Remedy::Value("2"),
        ..CERTAIN
    },
    Crash {
        code: "spark-system-holds-none",
        title: "Sparks without a particle",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            OneOf(particle_system::HOLDS_WHAT.untyped, &["<none>"]),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Spark", "Railgun"]),
        ],
        fault: "holds <none>",
        effect: "The game crashes at its first burst or trace.",
        ..CERTAIN
    },
    Crash {
        code: "spark-light-too-large",
        title: "Sparks with too large a light",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Within(particle_system::LIGHT_SIZE, 76..=i32::MAX),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Spark"]),
        ],
        fault: "has a LightSize above 75",
        effect: "At the highest detail the game reads past its table of glows, and can crash.",
        remedy: Remedy::Value("75"),
        ..POSSIBLE
    },
    Crash {
        code: "spawn-frames-zero",
        title: "Particles that spawn every zero frames",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Within(particle_system::SPAWN_FRAMES, 0..=0),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Smoke", "Fire"]),
        ],
        fault: "has a SpawnFrames of 0",
        effect: "The game divides by zero on its first frame.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "spawn-radius-minus-one",
        title: "Smoke with a radius of -1",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Within(particle_system::SPAWN_RADIUS, -1..=-1),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Smoke"]),
        ],
        fault: "has a SpawnRadius of -1",
        effect: "The game divides by zero when it first smokes.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "smoke-slowdown-negative",
        title: "Smoke that speeds up",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Between(particle_system::SLOWDOWN, -2.0, 0.0),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Smoke"]),
            Test::Formula(particle_system::SPAWN_CUTOFF.untyped, Formula::OutlivesFirstFrame),
        ],
        fault: "has a negative Slowdown",
        effect: "Its interval shrinks to 0, and if it lasts that long the game divides by it.",
        ..POSSIBLE
    },
    Crash {
        code: "smoke-successor-radius-under-eight",
        title: "Smoke too narrow for its successor",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Test::Formula(
                particle_system::HOLDS_WHAT.untyped,
                Formula::NarrowParticleWithSuccessor,
            ),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Smoke"]),
        ],
        fault: "holds a particle that has a NextParticle and a Radius under 8",
        effect: "The game divides by zero when that particle expires.",
        ..CERTAIN
    },
    Crash {
        code: "smoke-successor-loop",
        title: "Smoke that succeeds itself",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Test::Formula(particle_system::HOLDS_WHAT.untyped, Formula::SuccessorsLoop),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Smoke"]),
        ],
        fault: "holds particles whose NextParticle leads back to them",
        effect: "They double with each generation until the game runs out of memory.",
        ..CERTAIN
    },
    Crash {
        code: "fire-particle-as-successor",
        title: "A particle that turns into a flame",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[
            Test::Formula(particle_system::HOLDS_WHAT.untyped, Formula::HarmfulFlameAsSuccessor),
            OneOf(particle_system::BEHAVES_LIKE.untyped, &["Smoke", "Gas", "WeakGas", "Web"]),
        ],
        fault: "holds a particle that turns into a flame with Damage",
        effect: "The game can crash when that flame hurts something.",
        ..POSSIBLE
    },
    Crash {
        code: "gas-cloud-with-lifetime",
        title: "The shared gas cloud expires",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[Within(particle_system::LIFETIME, 1..=i32::MAX), Id("GasCloudSys")],
        fault: "has a Lifetime",
        effect: "All gas shares this one cloud. Once it has gone, the next gas crashes the \
                 game.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "gas-puff-system-missing",
        title: "Levitation without its puffs",
        subject: Subject::Objects(&[Kind::ParticleSystem]),
        when: &[OneOf(particle_system::HOLDS_WHAT.untyped, &["<none>"]), Id("GasPuffSys")],
        needs: &[Need::Type {
            kinds: &Kind::UNITS,
            when: &[OneOf(techno::LOCOMOTOR.untyped, &[locomotors::LEVITATE])],
            does: "levitates",
        }],
        fault: "holds <none>",
        effect: "The game can crash at that unit's first thrust.",
        ..POSSIBLE
    },
    Crash {
        code: "spark-without-colors",
        title: "A spark without colours",
        subject: Subject::Objects(&[Kind::Particle]),
        when: &[
            unset(particle::COLOR_LIST),
            OneOf(particle::BEHAVES_LIKE.untyped, &["Spark", "Railgun"]),
        ],
        fault: "is a spark or a railgun trace without a ColorList",
        effect: "The game crashes when one is drawn.",
        ..CERTAIN
    },
    Crash {
        code: "particle-lifetime-zero",
        title: "A particle without a lifetime",
        subject: Subject::Objects(&[Kind::Particle]),
        when: &[
            Within(particle::MAX_EC, 0..=0),
            Not(&OneOf(particle::BEHAVES_LIKE.untyped, &["Railgun"])),
        ],
        fault: "has a MaxEC of 0",
        effect: "The game divides by zero when one is made.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        when: &[
            Test::Formula(particle::STATE_AI_ADVANCE.untyped, Formula::ByteIsZeroOrMinusOne),
            OneOf(particle::BEHAVES_LIKE.untyped, &["Gas", "WeakGas", "Web"]),
        ],
        fault: "has a StateAIAdvance of 0 or -1",
        effect: "Half of such particles divide by zero on their first frame.",
        remedy: Remedy::Default,
        ..PARTICLE_STATE_INTERVAL_ZERO
    },
    Crash {
        when: &[
            Test::Formula(particle::STATE_AI_ADVANCE.untyped, Formula::ByteIsZeroOrMinusOne),
            OneOf(particle::BEHAVES_LIKE.untyped, &["Smoke"]),
            HAS_STATES_TO_GO,
        ],
        fault: "has a StateAIAdvance of 0 or -1",
        effect: "Half of such particles divide by zero on their first frame.",
        remedy: Remedy::Default,
        ..PARTICLE_STATE_INTERVAL_ZERO
    },
    Crash {
        when: &[
            Test::Formula(particle::STATE_AI_ADVANCE.untyped, Formula::ByteIsZeroOrMinusOne),
            OneOf(particle::BEHAVES_LIKE.untyped, &["Fire"]),
            HAS_STATES_TO_GO,
            MOVES,
            Off(particle::NORMALIZED),
        ],
        fault: "has a StateAIAdvance of 0 or -1",
        effect: "Half of such particles divide by zero on their first frame.",
        remedy: Remedy::Default,
        ..PARTICLE_STATE_INTERVAL_ZERO
    },
    Crash {
        when: &[
            Test::Formula(particle::FINAL_DAMAGE_STATE.untyped, Formula::ByteIsMinusOne),
            OneOf(particle::BEHAVES_LIKE.untyped, &["Fire"]),
            HAS_STATES_TO_GO,
            MOVES,
            On(particle::NORMALIZED),
        ],
        fault: "is a Normalized flame with a FinalDamageState of -1",
        effect: "The game divides by zero when one is made.",
        ..PARTICLE_STATE_INTERVAL_ZERO
    },
    Crash {
        code: "gas-wind-above-ten",
        title: "Gas in too much wind",
        subject: Subject::Objects(&[Kind::Particle]),
        when: &[
            Within(particle::WIND_EFFECT, 11..=i32::MAX),
            OneOf(particle::BEHAVES_LIKE.untyped, &["Gas", "WeakGas"]),
        ],
        fault: "has a WindEffect above 10",
        effect: "The game divides by zero when it moves.",
        remedy: Remedy::Value("10"),
        ..CERTAIN
    },
    Crash {
        code: "voxel-debris-no-sideways-speed",
        title: "Debris without a sideways speed",
        subject: Subject::Objects(&[Kind::VoxelAnim]),
        when: &[Between(voxel_anim::MAX_XY_VEL, -0.5, 0.5)],
        fault: "has a MaxXYVel under 0.5",
        effect: "The game divides by zero when a piece is made.",
        remedy: Remedy::Value("0.5"),
        ..CERTAIN
    },
    Crash {
        code: "voxel-debris-max-just-below-min",
        title: "Debris whose upward speeds cross",
        subject: Subject::Objects(&[Kind::VoxelAnim]),
        when: &[
            Test::Formula(voxel_anim::MAX_Z_VEL.untyped, Formula::ZVelocitiesCross),
            Off(voxel_anim::IS_METEOR),
        ],
        fault: "has a MaxZVel just below its MinZVel",
        effect: "The game divides by zero when a piece is made.",
        ..CERTAIN
    },
    Crash {
        code: "voxel-debris-spin-range",
        title: "Debris whose spins cross",
        subject: Subject::Objects(&[Kind::VoxelAnim]),
        when: &[Test::Formula(voxel_anim::MAX_ANGULAR_VELOCITY.untyped, Formula::SpinsCross)],
        fault: "has a MaxAngularVelocity below its MinAngularVelocity",
        effect: "One that is left out counts as -1. The game divides by zero when a piece is \
                 made.",
        ..CERTAIN
    },
    Crash {
        code: "voxel-index-out-of-range",
        title: "Debris outside its model",
        subject: Subject::Objects(&[Kind::VoxelAnim]),
        when: &[Within(voxel_anim::VOXEL_INDEX, i32::MIN..=-1)],
        fault: "has a negative VoxelIndex",
        effect: "The game draws from outside the model, and can crash.",
        remedy: Remedy::Default,
        ..POSSIBLE
    },
];
