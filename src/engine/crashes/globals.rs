//! Crashes of the global sections: a value out of range, or one that a feature needs and lacks.

use super::Test::{Any, Between, FewerThan, Global, Id, Names, Not, Off, On, OneOf, Within};
use super::{
    CERTAIN, Crash, Formula, Need, POSSIBLE, Remedy, Subject, Test, locomotors, under_a_frame,
    unset,
};
use crate::engine::keys::{
    ai, audio_visual, building, combat_damage, crate_rules, general, infantry, levitation, overlay,
    super_weapon, techno, vehicle, warhead, weapon,
};
use crate::engine::{Kind, Release, Releases};

const SPARKY: Need =
    Need::Type { kinds: &[Kind::Warhead], when: &[On(warhead::SPARKY)], does: "is Sparky" };
const ION_CANNON: Need = Need::Type {
    kinds: &[Kind::SuperWeapon],
    when: &[OneOf(super_weapon::TYPE.untyped, &["IonCannon"])],
    does: "is an ion cannon",
};
const DROP_PODS: Need = Need::Type {
    kinds: &[Kind::SuperWeapon],
    when: &[OneOf(super_weapon::TYPE.untyped, &["DropPod"])],
    does: "drops pods",
};
const FIRESTORM_WALL: Need = Need::Type {
    kinds: &[Kind::Building],
    when: &[On(building::FIRESTORM_WALL)],
    does: "is a firestorm wall",
};
const BARREL: Need =
    Need::Type { kinds: &[Kind::Overlay], when: &[On(overlay::EXPLODES)], does: "explodes" };
const VEINHOLE: Need =
    Need::Type { kinds: &[Kind::Overlay], when: &[Id("VEINHOLE")], does: "is an overlay" };

// What the rows of one code have in common.
const DIFFICULTY_LIST_SHORT: Crash = Crash {
    code: "difficulty-list-short",
    title: "A list without all three difficulties",
    subject: Subject::Objects(&[Kind::General]),
    effect: "A computer house reads past the list, and gets garbage or crashes.",
    ..POSSIBLE
};
const RADAR_EVENT_LIST_EMPTY: Crash = Crash {
    code: "radar-event-list-empty",
    title: "Radar events without their settings",
    subject: Subject::Objects(&[Kind::General]),
    effect: "The game crashes at the first radar event.",
    ..CERTAIN
};
const FIRESTORM_WALL_ANIMATION_UNSET: Crash = Crash {
    code: "firestorm-wall-animation-unset",
    title: "A firestorm wall without its animations",
    subject: Subject::Objects(&[Kind::AudioVisual]),
    needs: &[FIRESTORM_WALL],
    effect: "The game crashes when the raised wall needs it.",
    ..CERTAIN
};

pub(super) static CRASHES: &[Crash] = &[
    Crash {
        code: "shake-screen",
        title: "A screen shake that divides by zero",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[Within(audio_visual::SHAKE_SCREEN, -1..=1)],
        fault: "has a ShakeScreen of 0, 1 or -1",
        effect: "The game divides by zero when something explodes.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "sight-increase-zero",
        title: "A sight step of zero",
        subject: Subject::Objects(&[Kind::General]),
        when: &[Within(general::LEPTONS_PER_SIGHT_INCREASE, 0..=0)],
        fault: "has a LeptonsPerSightIncrease of 0",
        effect: "The game divides by zero as soon as anything looks around.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "repair-step-zero",
        title: "A repair step of zero",
        subject: Subject::Objects(&[Kind::General]),
        when: &[Within(general::REPAIR_STEP, 0..=0)],
        fault: "has a RepairStep of 0",
        effect: "The game divides by zero at the first repair.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "repair-rate-under-a-frame",
        title: "Repairs more often than every frame",
        subject: Subject::Objects(&[Kind::General]),
        when: &[under_a_frame(general::REPAIR_RATE)],
        fault: "has a RepairRate of less than a frame",
        effect: "The game divides by zero as soon as a building is repaired.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "tiberium-heal-under-a-frame",
        title: "Healing in Tiberium more often than every frame",
        subject: Subject::Objects(&[Kind::General]),
        when: &[under_a_frame(general::TIBERIUM_HEAL)],
        needs: &[Need::Type {
            kinds: &Kind::TECHNOS,
            when: &[On(techno::TIBERIUM_HEAL)],
            does: "heals in Tiberium",
        }],
        fault: "has a TiberiumHeal of less than a frame",
        effect: "The game divides by zero when that stands hurt in Tiberium.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "hover-bob-under-a-frame",
        title: "Hovering that bobs more often than every frame",
        subject: Subject::Objects(&[Kind::General]),
        when: &[under_a_frame(general::HOVER_BOB)],
        needs: &[Need::Type {
            kinds: &Kind::UNITS,
            when: &[OneOf(techno::LOCOMOTOR.untyped, &[locomotors::HOVER, locomotors::LEVITATE])],
            does: "hovers",
        }],
        fault: "has a HoverBob of less than a frame",
        effect: "The game divides by zero once that is on the map.",
        ..CERTAIN
    },
    Crash {
        code: "patrol-scan-under-a-frame",
        title: "Patrols that scan more often than every frame",
        subject: Subject::Objects(&[Kind::Ai]),
        when: &[under_a_frame(ai::PATROL_SCAN)],
        needs: &[Need::Mission(16)],
        fault: "has a PatrolScan of less than a frame",
        effect: "The game divides by zero when a team patrols.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "spotlight-radii-too-close",
        title: "Spotlight radii that are too close",
        subject: Subject::Objects(&[Kind::General]),
        when: &[Test::Formula(
            general::SPOTLIGHT_LOCATION_RADIUS.untyped,
            Formula::SpotlightRadiiClose,
        )],
        needs: &[Need::Type {
            kinds: &[Kind::Building],
            when: &[On(building::HAS_SPOTLIGHT)],
            does: "has a spotlight",
        }],
        fault: "has its two spotlight radii under 10 apart",
        effect: "The game divides by zero when the beam sweeps.",
        ..CERTAIN
    },
    Crash {
        code: "levitation-too-fast",
        title: "Levitation that is too fast",
        subject: Subject::Objects(&[Kind::Levitation]),
        when: &[Between(levitation::INTENTIONAL_DRIFT_VELOCITY, 256.0, f64::INFINITY)],
        needs: &[Need::Type {
            kinds: &Kind::UNITS,
            when: &[OneOf(techno::LOCOMOTOR.untyped, &[locomotors::LEVITATE])],
            does: "levitates",
        }],
        fault: "has an IntentionalDriftVelocity above 256",
        effect: "It can skip a cell, and then the game hangs.",
        remedy: Remedy::Value("256"),
        ..POSSIBLE
    },
    Crash {
        when: &[FewerThan(general::TEAM_DELAYS.untyped, 3)],
        fault: "has fewer than three TeamDelays",
        ..DIFFICULTY_LIST_SHORT
    },
    Crash {
        when: &[FewerThan(general::AI_HATE_DELAYS.untyped, 3)],
        fault: "has fewer than three AIHateDelays",
        ..DIFFICULTY_LIST_SHORT
    },
    Crash {
        when: &[FewerThan(general::TOTAL_AI_TEAM_CAP.untyped, 3)],
        fault: "has fewer than three TotalAITeamCap",
        ..DIFFICULTY_LIST_SHORT
    },
    Crash {
        when: &[FewerThan(general::MINIMUM_AI_DEFENSIVE_TEAMS.untyped, 3)],
        fault: "has fewer than three MinimumAIDefensiveTeams",
        ..DIFFICULTY_LIST_SHORT
    },
    Crash {
        when: &[FewerThan(general::MAXIMUM_AI_DEFENSIVE_TEAMS.untyped, 3)],
        fault: "has fewer than three MaximumAIDefensiveTeams",
        ..DIFFICULTY_LIST_SHORT
    },
    Crash {
        when: &[FewerThan(general::FILL_EARLIEST_TEAM_PROBABILITY.untyped, 3)],
        fault: "has fewer than three FillEarliestTeamProbability",
        ..DIFFICULTY_LIST_SHORT
    },
    Crash {
        code: "gate-list-without-ownable-gate",
        title: "Walls without a gate",
        subject: Subject::Objects(&[Kind::Ai]),
        when: &[
            Test::Formula(ai::NS_GATES.untyped, Formula::NoOwnableGate),
            Global(Kind::General, &[On(general::AI_BUILDS_WALLS)]),
        ],
        fault: "has no NSGates that every country which builds walls may own",
        effect: "The game crashes when the computer plans a gate there.",
        ..POSSIBLE
    },
    Crash {
        code: "gate-list-without-ownable-gate",
        title: "Walls without a gate",
        subject: Subject::Objects(&[Kind::Ai]),
        when: &[
            Test::Formula(ai::EW_GATES.untyped, Formula::NoOwnableGate),
            Global(Kind::General, &[On(general::AI_BUILDS_WALLS)]),
        ],
        fault: "has no EWGates that every country which builds walls may own",
        effect: "The game crashes when the computer plans a gate there.",
        ..POSSIBLE
    },
    Crash {
        when: &[unset(general::RADAR_EVENT_DURATIONS)],
        fault: "has no RadarEventDurations",
        ..RADAR_EVENT_LIST_EMPTY
    },
    Crash {
        when: &[unset(general::RADAR_EVENT_SUPPRESSION_DISTANCES)],
        fault: "has no RadarEventSuppressionDistances",
        ..RADAR_EVENT_LIST_EMPTY
    },
    Crash {
        when: &[unset(general::RADAR_EVENT_VISIBILITY_DURATIONS)],
        fault: "has no RadarEventVisibilityDurations",
        ..RADAR_EVENT_LIST_EMPTY
    },
    Crash {
        code: "move-flash-unset",
        title: "Orders without their flash",
        releases: Releases::until(Release::V0_3_0),
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::MOVE_FLASH)],
        fault: "has no MoveFlash",
        effect: "The game crashes at the first order to move.",
        ..CERTAIN
    },
    Crash {
        code: "credit-ticks-short",
        title: "Credits without their two sounds",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::CREDIT_TICKS)],
        fault: "has no CreditTicks",
        effect: "The game crashes when the credits change.",
        ..CERTAIN
    },
    Crash {
        code: "credit-ticks-short",
        title: "Credits without their two sounds",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[FewerThan(audio_visual::CREDIT_TICKS.untyped, 2)],
        fault: "has only one of the two CreditTicks",
        effect: "The game can crash when the credits change.",
        ..POSSIBLE
    },
    Crash {
        code: "building-fire-unset",
        title: "Buildings without their fires",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::SMALL_FIRE)],
        fault: "has no SmallFire",
        effect: "The game crashes when a building is damaged or destroyed.",
        ..CERTAIN
    },
    Crash {
        code: "building-fire-unset",
        title: "Buildings without their fires",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::LARGE_FIRE)],
        fault: "has no LargeFire",
        effect: "The game crashes when a building is damaged or destroyed.",
        ..CERTAIN
    },
    Crash {
        code: "crate-overlay-unset",
        title: "Crates without their overlay",
        subject: Subject::Objects(&[Kind::CrateRules]),
        when: &[
            unset(crate_rules::WOOD_CRATE_IMG),
            Within(crate_rules::CRATE_MAXIMUM, 1..=i32::MAX),
        ],
        needs: &[Need::Skirmish],
        fault: "has no WoodCrateImg",
        effect: "A skirmish with crates crashes while it loads.",
        ..CERTAIN
    },
    Crash {
        code: "crate-overlay-unset",
        title: "Crates without their overlay",
        subject: Subject::Objects(&[Kind::CrateRules]),
        when: &[unset(crate_rules::WOOD_CRATE_IMG)],
        needs: &[Need::Type {
            kinds: &[Kind::Vehicle],
            when: &[On(vehicle::CARRIES_CRATE)],
            does: "carries a crate",
        }],
        fault: "has no WoodCrateImg",
        effect: "The game crashes when that drops its crate.",
        ..CERTAIN
    },
    Crash {
        code: "splash-or-wake-unset",
        title: "Water without its splash or wake",
        subject: Subject::Objects(&[Kind::CombatDamage]),
        when: &[unset(combat_damage::SPLASH_LIST)],
        fault: "has no SplashList",
        effect: "The game crashes when debris or a unit falls into water.",
        ..CERTAIN
    },
    Crash {
        code: "splash-or-wake-unset",
        title: "Water without its splash or wake",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::WAKE)],
        fault: "has no Wake",
        effect: "The game crashes when debris or a unit falls into water.",
        ..CERTAIN
    },
    Crash {
        code: "c4-warhead-without-animation",
        title: "No C4 warhead with an explosion",
        subject: Subject::Objects(&[Kind::CombatDamage]),
        when: &[unset(combat_damage::C4_WARHEAD)],
        fault: "has no C4Warhead",
        effect: "The game crashes when an aircraft falls, a vehicle is stranded or a crate \
                 explodes.",
        ..CERTAIN
    },
    Crash {
        code: "c4-warhead-without-animation",
        title: "No C4 warhead with an explosion",
        subject: Subject::Objects(&[Kind::CombatDamage]),
        when: &[Names(combat_damage::C4_WARHEAD.untyped, &[unset(warhead::ANIM_LIST)])],
        fault: "has a C4Warhead without an AnimList",
        effect: "The game crashes when an aircraft falls, a vehicle is stranded or a crate \
                 explodes.",
        ..CERTAIN
    },
    Crash {
        code: "sparky-without-three-fires",
        title: "Too few fires for a Sparky warhead",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[FewerThan(audio_visual::ON_FIRE.untyped, 3)],
        needs: &[SPARKY],
        fault: "has fewer than three OnFire",
        effect: "The game reads past the list when it picks a flame, and can crash.",
        ..POSSIBLE
    },
    Crash {
        code: "sparky-without-three-fires",
        title: "Too few fires for a Sparky warhead",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[FewerThan(audio_visual::TREE_FIRE.untyped, 2)],
        needs: &[SPARKY],
        fault: "has fewer than two TreeFire",
        effect: "The game reads past the list when a tree catches fire, and can crash.",
        ..POSSIBLE
    },
    Crash {
        code: "corpse-list-empty",
        title: "No corpses",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::DEAD_BODIES)],
        needs: &[Need::Type {
            kinds: &[Kind::Warhead],
            when: &[Within(warhead::INF_DEATH, 1..=2)],
            does: "leaves corpses",
        }],
        fault: "has no DeadBodies",
        effect: "The game crashes when a soldier that it kills has died.",
        ..CERTAIN
    },
    Crash {
        code: "death-animation-unset",
        title: "A death without its animation",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::FLAMING_INFANTRY)],
        needs: &[Need::Type {
            kinds: &[Kind::Warhead],
            when: &[Within(warhead::INF_DEATH, 4..=4)],
            does: "burns infantry",
        }],
        fault: "has no FlamingInfantry",
        effect: "The game crashes when it first kills a soldier.",
        ..CERTAIN
    },
    Crash {
        code: "death-animation-unset",
        title: "A death without its animation",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::INFANTRY_EXPLODE)],
        needs: &[
            Need::Type {
                kinds: &[Kind::Warhead],
                when: &[Within(warhead::INF_DEATH, 3..=3)],
                does: "blows infantry up",
            },
            Need::Type {
                kinds: &[Kind::Infantry],
                when: &[Any(&[On(infantry::CYBORG), On(infantry::JUMP_JET)])],
                does: "explodes when it dies",
            },
        ],
        fault: "has no InfantryExplode",
        effect: "The game crashes at the first such death.",
        ..CERTAIN
    },
    Crash {
        code: "metallic-debris-empty",
        title: "No debris to throw",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::METALLIC_DEBRIS)],
        needs: &[Need::Type {
            kinds: &Kind::TECHNOS,
            when: &[Within(techno::MAX_DEBRIS, 1..=i32::MAX), unset(techno::DEBRIS_TYPES)],
            does: "has MaxDebris without DebrisTypes",
        }],
        fault: "has no MetallicDebris",
        effect: "The game crashes when that is destroyed and throws a piece.",
        ..CERTAIN
    },
    Crash {
        code: "ion-cannon-animation-unset",
        title: "An ion cannon without its animations",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::ION_BEAM)],
        needs: &[Need::MapAction(94), ION_CANNON],
        fault: "has no IonBeam",
        effect: "The game crashes when the blast lands.",
        ..CERTAIN
    },
    Crash {
        code: "ion-cannon-animation-unset",
        title: "An ion cannon without its animations",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::ION_BLAST)],
        needs: &[Need::MapAction(94), ION_CANNON],
        fault: "has no IonBlast",
        effect: "The game crashes when the blast lands.",
        ..CERTAIN
    },
    Crash {
        code: "emp-sparkles-unset",
        title: "An EM pulse without its sparkles",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::EM_PULSE_SPARKLES)],
        needs: &[Need::Type {
            kinds: &[Kind::Warhead],
            when: &[On(warhead::EM_EFFECT)],
            does: "is an EM pulse",
        }],
        fault: "has no EMPulseSparkles",
        effect: "The game crashes when the pulse stuns a unit.",
        ..CERTAIN
    },
    Crash {
        code: "drop-pod-animation-unset",
        title: "Drop pods without their animations",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::DROP_POD)],
        needs: &[Need::DropPodTeam, DROP_PODS],
        fault: "has no DropPod",
        effect: "The game crashes when a pod lands.",
        ..CERTAIN
    },
    Crash {
        code: "drop-pod-animation-unset",
        title: "Drop pods without their animations",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::ATMOSPHERE_ENTRY)],
        needs: &[Need::DropPodTeam, DROP_PODS],
        fault: "has no AtmosphereEntry",
        effect: "The game crashes when a pod appears.",
        ..CERTAIN
    },
    Crash {
        code: "drop-pod-weapon-incomplete",
        title: "Drop pods with an incomplete weapon",
        subject: Subject::Objects(&[Kind::General]),
        when: &[Names(
            general::DROP_POD_WEAPON.untyped,
            &[Any(&[
                Within(weapon::DAMAGE, 0..=0),
                Names(weapon::WARHEAD.untyped, &[unset(warhead::ANIM_LIST)]),
            ])],
        )],
        needs: &[Need::DropPodTeam, DROP_PODS],
        fault: "has a DropPodWeapon without Damage, or whose warhead has no AnimList",
        effect: "The game crashes at the first shot of a falling pod.",
        ..CERTAIN
    },
    Crash {
        code: "lightning-warhead-without-animation",
        title: "Lightning without an explosion",
        subject: Subject::Objects(&[Kind::General]),
        when: &[Not(&Names(
            general::ION_STORM_WARHEAD.untyped,
            &[Not(&unset(warhead::ANIM_LIST))],
        ))],
        needs: &[Need::MapAction(44), Need::MapAction(90), Need::Mission(32)],
        fault: "has no IonStormWarhead with an AnimList",
        effect: "The game crashes at the first bolt.",
        ..CERTAIN
    },
    Crash {
        code: "flare-animation-unset",
        title: "A flare without its animation",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::DROP_ZONE_ANIM)],
        needs: &[Need::MapAction(8)],
        fault: "has no DropZoneAnim",
        effect: "The game crashes when that action runs.",
        ..CERTAIN
    },
    Crash {
        code: "repair-bay-unset",
        title: "No repair bay",
        subject: Subject::Objects(&[Kind::General]),
        when: &[unset(general::REPAIR_BAY)],
        needs: &[
            Need::Type {
                kinds: &[Kind::Vehicle],
                when: &[On(vehicle::HARVESTER)],
                does: "is a harvester",
            },
            Need::Type { kinds: &[Kind::Aircraft], when: &[], does: "is an aircraft" },
        ],
        fault: "has no RepairBay",
        effect: "The game crashes when a harvester finds no Tiberium, or the computer's \
                 aircraft seeks repair.",
        ..CERTAIN
    },
    Crash {
        code: "crew-unset",
        title: "A crew without its soldier",
        releases: Releases::until(Release::V0_3_0),
        subject: Subject::Objects(&[Kind::General]),
        when: &[unset(general::CREW)],
        needs: &[Need::Type {
            kinds: &[Kind::Building],
            when: &[On(techno::CREWED)],
            does: "has a crew",
        }],
        fault: "has no Crew",
        effect: "The game can crash when that is sold.",
        ..POSSIBLE
    },
    Crash {
        code: "crew-unset",
        title: "A crew without its soldier",
        releases: Releases::until(Release::V0_3_0),
        subject: Subject::Objects(&[Kind::General]),
        when: &[unset(general::TECHNICIAN)],
        needs: &[Need::Type {
            kinds: &[Kind::Building],
            when: &[On(techno::CREWED), Not(&unset(techno::PRIMARY))],
            does: "is armed and has a crew",
        }],
        fault: "has no Technician",
        effect: "The game can crash when that is sold.",
        ..POSSIBLE
    },
    Crash {
        code: "engineer-survivor-unset",
        title: "A yard's crew without its engineer",
        releases: Releases::until(Release::V0_3_0),
        subject: Subject::Objects(&[Kind::General]),
        when: &[unset(general::ENGINEER)],
        needs: &[Need::Type {
            kinds: &[Kind::Building],
            when: &[
                On(techno::CREWED),
                OneOf(building::FACTORY.untyped, &["BuildingType"]),
                unset(techno::UNDEPLOYS_INTO),
            ],
            does: "is a yard with a crew",
        }],
        fault: "has no Engineer",
        effect: "The game can crash when that is sold.",
        ..POSSIBLE
    },
    Crash {
        code: "large-visceroid-unset",
        title: "Small visceroids without a large one",
        subject: Subject::Objects(&[Kind::General]),
        when: &[unset(general::LARGE_VISCEROID)],
        needs: &[Need::Type {
            kinds: &[Kind::Vehicle],
            when: &[On(vehicle::SMALL_VISCEROID)],
            does: "is a small visceroid",
        }],
        fault: "has no LargeVisceroid",
        effect: "The game crashes when two of them merge.",
        ..CERTAIN
    },
    Crash {
        code: "small-visceroid-unset",
        title: "No small visceroid",
        subject: Subject::Objects(&[Kind::General]),
        when: &[unset(general::SMALL_VISCEROID)],
        needs: &[Need::Type {
            kinds: &[Kind::Infantry],
            when: &[Off(infantry::TIBERIUM_PROOF)],
            does: "is not TiberiumProof",
        }],
        fault: "has no SmallVisceroid",
        effect: "The game crashes when Tiberium first kills a soldier, unless the map turns \
                 that off.",
        ..POSSIBLE
    },
    Crash {
        when: &[unset(audio_visual::FIRESTORM_ACTIVE_ANIM)],
        fault: "has no FirestormActiveAnim",
        ..FIRESTORM_WALL_ANIMATION_UNSET
    },
    Crash {
        when: &[unset(audio_visual::FIRESTORM_IDLE_ANIM)],
        fault: "has no FirestormIdleAnim",
        ..FIRESTORM_WALL_ANIMATION_UNSET
    },
    Crash {
        when: &[unset(audio_visual::FIRESTORM_GROUND_ANIM)],
        fault: "has no FirestormGroundAnim",
        ..FIRESTORM_WALL_ANIMATION_UNSET
    },
    Crash {
        when: &[unset(audio_visual::FIRESTORM_AIR_ANIM)],
        fault: "has no FirestormAirAnim",
        ..FIRESTORM_WALL_ANIMATION_UNSET
    },
    Crash {
        code: "firestorm-explosion-unset",
        title: "A firestorm warhead without its particles",
        subject: Subject::Objects(&[Kind::CombatDamage]),
        when: &[
            unset(combat_damage::DEFAULT_FIRESTORM_EXPLOSION_SYSTEM),
            Not(&unset(combat_damage::FIRESTORM_WARHEAD)),
        ],
        fault: "has a FirestormWarhead but no DefaultFirestormExplosionSystem",
        effect: "The game crashes when that warhead kills a vehicle or an aircraft.",
        ..CERTAIN
    },
    Crash {
        code: "barrel-explosion-unset",
        title: "Barrels without their explosion",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::BARREL_EXPLODE)],
        needs: &[BARREL],
        fault: "has no BarrelExplode",
        effect: "The game crashes when a blast hits that.",
        ..CERTAIN
    },
    Crash {
        code: "barrel-smoke-unset",
        title: "Barrels without their smoke",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::BARREL_PARTICLE)],
        needs: &[BARREL],
        fault: "has no BarrelParticle",
        effect: "The game crashes at one in four of its explosions.",
        ..POSSIBLE
    },
    Crash {
        code: "parachute-unset",
        title: "No parachute",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::PARACHUTE)],
        needs: &[Need::Type {
            kinds: &[Kind::Aircraft],
            when: &[Within(techno::PASSENGERS, 1..=i32::MAX), Not(&unset(techno::PRIMARY))],
            does: "is armed and takes passengers",
        }],
        fault: "has no Parachute",
        effect: "The game crashes if that drops a passenger.",
        ..POSSIBLE
    },
    Crash {
        code: "dig-animation-unset",
        title: "Burrowing without its animation",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::DIG)],
        needs: &[Need::Type {
            kinds: &[Kind::Vehicle],
            when: &[OneOf(techno::LOCOMOTOR.untyped, &[locomotors::TUNNEL])],
            does: "burrows",
        }],
        fault: "has no Dig",
        effect: "The game crashes when that first digs in.",
        ..CERTAIN
    },
    Crash {
        code: "veinhole-type-unset",
        title: "Veinholes without their type",
        subject: Subject::Objects(&[Kind::General]),
        when: &[unset(general::VEINHOLE_TYPE_CLASS)],
        needs: &[VEINHOLE],
        fault: "has no VeinholeTypeClass",
        effect: "A map with a veinhole crashes while it loads.",
        ..POSSIBLE
    },
    Crash {
        code: "vein-attack-unset",
        title: "Veins without their attack",
        subject: Subject::Objects(&[Kind::AudioVisual]),
        when: &[unset(audio_visual::VEIN_ATTACK)],
        needs: &[VEINHOLE],
        fault: "has no VeinAttack",
        effect: "The game crashes when something first stands on veins.",
        ..POSSIBLE
    },
];
