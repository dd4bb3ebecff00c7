//! Crashes that follow from the art.

use super::Test::{Any, Between, Not, Off, On, Within};
use super::{CERTAIN, Crash, Formula, POSSIBLE, Remedy, Subject, Test, unset};
use crate::engine::Kind;
use crate::engine::keys::{animation, art, building, building_art, techno, vehicle_art};

const ANIMATIONS: Subject = Subject::Objects(&[Kind::Animation]);
const IS_THROWN: Test = Any(&[On(animation::BOUNCER), On(animation::IS_METEOR)]);

pub(super) static CRASHES: &[Crash] = &[
    Crash {
        code: "walk-frames-zero",
        title: "A vehicle's sprite without WalkFrames",
        subject: Subject::Objects(&[Kind::Vehicle]),
        when: &[
            Test::Formula(vehicle_art::WALK_FRAMES.untyped, Formula::ByteIsZero),
            Off(art::VOXEL),
        ],
        fault: "has a sprite, and WalkFrames of 0 or 256 in its art",
        effect: "The game divides by zero when it is drawn moving.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "silo-without-special-anim",
        title: "SiloDamage without its animation",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[
            On(building_art::SILO_DAMAGE),
            Within(techno::STORAGE, 1..=i32::MAX),
            Test::Formula(building_art::SPECIAL_ANIM.untyped, Formula::NamesNoAnimation),
        ],
        fault: "has SiloDamage=yes in its art, but no SpecialAnim that is in [Animations]",
        effect: "The game crashes when its storage is an eighth full.",
        ..CERTAIN
    },
    Crash {
        code: "wall-without-overlay",
        title: "A wall without its overlay",
        subject: Subject::Objects(&[Kind::Building]),
        when: &[On(building::WALL), unset(building_art::TO_OVERLAY), Test::HasArtFile],
        fault: "has Wall=yes, but no ToOverlay in its art",
        effect: "The game crashes when one is placed.",
        ..CERTAIN
    },
    Crash {
        code: "thrown-anim-no-sideways-speed",
        title: "A thrown animation without sideways speed",
        subject: ANIMATIONS,
        when: &[Between(animation::MAX_XY_VEL, -0.5, 0.5), IS_THROWN],
        fault: "is thrown with a MaxXYVel between -0.5 and 0.5",
        effect: "The game divides by zero when it is made.",
        remedy: Remedy::Default,
        ..CERTAIN
    },
    Crash {
        code: "bouncer-min-z-in-dead-band",
        title: "A bouncing animation's MinZVel just above 3.5",
        subject: ANIMATIONS,
        when: &[
            Between(animation::MIN_Z_VEL, 3.5, 5.5),
            On(animation::BOUNCER),
            Off(animation::IS_METEOR),
        ],
        fault: "bounces with a MinZVel between 3.5 and 5.5",
        effect: "The game divides by zero when it is made.",
        ..CERTAIN
    },
    Crash {
        code: "trailer-without-separation",
        title: "A TrailerAnim without TrailerSeperation",
        subject: ANIMATIONS,
        when: &[Within(animation::TRAILER_SEPERATION, 0..=0), Not(&unset(animation::TRAILER_ANIM))],
        fault: "has a TrailerAnim, but no TrailerSeperation, which has to be spelled that way",
        effect: "The game crashes when it is made.",
        ..CERTAIN
    },
    Crash {
        code: "burning-man-without-running-frames",
        title: "A burning figure without RunningFrames",
        subject: ANIMATIONS,
        when: &[Within(animation::RUNNING_FRAMES, 0..=0), On(animation::IS_FLAMING_GUY)],
        fault: "has IsFlamingGuy=yes, but no RunningFrames",
        effect: "The game divides by zero when the figure runs.",
        ..CERTAIN
    },
    Crash {
        code: "tiberium-spawn-near-list-end",
        title: "Sown Tiberium at the end of the overlays",
        subject: ANIMATIONS,
        when: &[
            Test::Formula(animation::TIBERIUM_SPAWN_TYPE.untyped, Formula::AmongLastThree),
            On(animation::IS_TIBERIUM),
            IS_THROWN,
        ],
        fault: "sows a TiberiumSpawnType that is unlisted, or among the last three overlays",
        effect: "The game picks among it and the next three, and can crash past the list's end.",
        ..POSSIBLE
    },
    Crash {
        code: "movie-name-too-long",
        title: "A movie's name is too long",
        subject: Subject::LongMovieName,
        fault: "has 16 characters or more",
        effect: "Its file name overwrites other memory when it plays, which can crash the game.",
        ..POSSIBLE
    },
];
